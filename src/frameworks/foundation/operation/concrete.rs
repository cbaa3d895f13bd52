//! NSBlockOperation and NSInvocationOperation.

use super::{INVALID_ARGUMENT, Operation, init};
use crate::dyld::{self, Exports};
use crate::frameworks::foundation::array::{array_items, new_array, new_mutable_array};
use crate::frameworks::foundation::string::string_constant;
use crate::frameworks::support::objects::{self, construct, discard, misuse};
use crate::frameworks::support::resumable;
use crate::libsystem::{block, dispatch};
use crate::machine::{Arguments, CStr, Machine, Passed, Rest, Result};
use crate::objc::{self, Class, ClassBuilder, Id, Sel, define_class, send};

const VOID_RESULT: &str = "NSInvocationOperationVoidResultException";
const CANCELLED: &str = "NSInvocationOperationCancelledException";

objc::state!(
    #[extends(Operation)]
    struct BlockOperation {
        #[strong]
        blocks: Id,
    }
);

objc::state!(
    #[extends(Operation)]
    struct InvocationOperation {
        #[strong]
        invocation: Id,
        #[strong]
        exception: Id,
    }
);

pub fn exports(e: &mut Exports) {
    define_class(
        e,
        "NSBlockOperation",
        Some("NSOperation"),
        describe_block_operation,
    );
    define_class(
        e,
        "NSInvocationOperation",
        Some("NSOperation"),
        describe_invocation_operation,
    );
    for name in [VOID_RESULT, CANCELLED] {
        string_constant(e, name, name);
    }
}

pub fn with_block(m: &mut Machine, class: Class, block: Id) -> Result<Id> {
    let operation = construct(m, class, "init", ())?;
    add_block(m, operation, block).map(|()| operation)
}

fn add_block(m: &mut Machine, this: Id, block: Id) -> Result<()> {
    let now = Operation::of(this).read(m)?;
    if block.is_nil() || now.is_executing != 0 || now.is_finished != 0 {
        let problem = if block.is_nil() {
            "block is nil"
        } else {
            "blocks cannot be added after the operation has started executing or finished"
        };
        return Err(misuse(
            m,
            INVALID_ARGUMENT,
            this,
            "addExecutionBlock:",
            problem,
        ));
    }
    objc::with_pool(m, |m| {
        if BlockOperation::blocks.get(m, this)?.is_nil() {
            new_mutable_array(m, &[])
                .and_then(|blocks| BlockOperation::blocks.set(m, this, blocks))?;
        }
        let copy = block::copy(m, block.0)?;
        send::<()>(
            m,
            BlockOperation::blocks.get(m, this)?,
            "addObject:",
            (copy,),
        )?;
        block::release(m, copy)
    })
}

fn describe_block_operation(c: &mut ClassBuilder) {
    c.state::<BlockOperation>();
    c.class_method("blockOperationWithBlock:", with_block);
    c.method("addExecutionBlock:", add_block);
    c.method("executionBlocks", |m: &mut Machine, this: Id| {
        array_items(m, BlockOperation::blocks.get(m, this)?)
            .and_then(|blocks| new_array(m, &blocks))
    });
    c.method("main", run_blocks);
}

/// The first runs on this thread, and the others meanwhile on a global queue.
fn run_blocks(m: &mut Machine, this: Id, rest: Rest<()>) -> Result<()> {
    fn call<R: Passed>(m: &mut Machine, name: &str, arguments: impl Arguments) -> Result<R> {
        dyld::system_symbol(m, name).and_then(|function| m.call(function, arguments))
    }
    match array_items(m, BlockOperation::blocks.get(m, this)?)?[..] {
        [] => Ok(()),
        [only] => resumable::invoke(m, only, rest),
        [first, ref others @ ..] => {
            let group: Id = call(m, "dispatch_group_create", ())?;
            let queue = dispatch::default_global_queue(m)?;
            for &other in others {
                call::<()>(m, "dispatch_group_async", (group, queue, other))?;
            }
            block::invoke::<()>(m, first.0, ())?;
            call::<i64>(m, "dispatch_group_wait", (group, u64::MAX))?;
            objc::release(m, group)
        }
    }
}

fn describe_invocation_operation(c: &mut ClassBuilder) {
    c.state::<InvocationOperation>();
    c.method("initWithInvocation:", init_with_invocation);
    c.method(
        "initWithTarget:selector:object:",
        |m: &mut Machine, this: Id, target: Id, selector: Sel, argument: Id| {
            let signature: Id = send(m, target, "methodSignatureForSelector:", (selector,))?;
            if signature.is_nil() {
                return discard(m, this);
            }
            let class = objects::class(m, "NSInvocation")?;
            let invocation: Id = send(m, class, "invocationWithMethodSignature:", (signature,))?;
            send::<()>(m, invocation, "setTarget:", (target,))?;
            send::<()>(m, invocation, "setSelector:", (selector,))?;
            if send::<u64>(m, signature, "numberOfArguments", ())? > 2 {
                m.with_stack_bytes(16, |m, buffer| {
                    m.mem.write(buffer, argument)?;
                    send::<()>(m, invocation, "setArgument:atIndex:", (buffer, 2i64))
                })?;
            }
            init_with_invocation(m, this, invocation)
        },
    );
    c.property("invocation", InvocationOperation::invocation);
    c.method("main", |m: &mut Machine, this: Id| {
        let invocation = InvocationOperation::invocation.get(m, this)?;
        let thrown = objc::catch_exception(m, |m| send::<()>(m, invocation, "invoke", ()))?;
        InvocationOperation::exception.set(m, this, thrown.err().unwrap_or_default())
    });
    c.method("result", result);
}

fn init_with_invocation(m: &mut Machine, this: Id, invocation: Id) -> Result<Id> {
    send::<()>(m, invocation, "retainArguments", ())?;
    InvocationOperation::invocation.set(m, this, invocation)?;
    init(m, this)
}

fn result(m: &mut Machine, this: Id) -> Result<Id> {
    let (now, invocation, exception) = (
        Operation::of(this).read(m)?,
        InvocationOperation::invocation.get(m, this)?,
        InvocationOperation::exception.get(m, this)?,
    );
    if now.is_cancelled != 0 {
        return Err(misuse(
            m,
            CANCELLED,
            this,
            "result",
            "operation was cancelled",
        ));
    }
    if now.is_finished == 0 {
        return Ok(Id::NIL);
    }
    if !exception.is_nil() {
        return Err(objc::throw(m, exception));
    }
    let signature: Id = send(m, invocation, "methodSignature", ())?;
    let (encoding, size): (CStr, u64) = (
        send(m, signature, "methodReturnType", ())?,
        send(m, signature, "methodReturnLength", ())?,
    );
    if size == 0 {
        return Err(misuse(m, VOID_RESULT, this, "result", "void result"));
    }
    let buffer = m.alloc(size)?;
    send::<()>(m, invocation, "getReturnValue:", (buffer,))?;
    let value = match encoding.bytes(m)? {
        [b'@' | b'#', ..] => m.mem.read(buffer)?,
        _ => objects::class(m, "NSValue")
            .and_then(|class| send(m, class, "valueWithBytes:objCType:", (buffer, encoding)))?,
    };
    m.free(buffer).map(|()| value)
}
