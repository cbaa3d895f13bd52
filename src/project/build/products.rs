//! Links a plan's images, and lays out their bundles side by side.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use indexmap::{IndexMap, IndexSet};

use super::Builder;
use super::compile::Object;
use super::layout::{Content, Layout};
use super::record::{Record, Stamp, digest};
use crate::project::disk::{folder_of, name_of, text_of};
use crate::project::plan::Plan;
use crate::project::pods::is_pod;
use crate::project::target::{Kind, Platform, Role, Target};
use crate::project::{Error, Progress, Result, TestBundle, printable_lines};
use crate::toolchain::{self, Linkage, Output, StubLibrary};

/// How many of the linker's warnings about one image are shown.
const MAX_WARNINGS: usize = 5;

/// A product's parts, by their paths among the products.
struct Shape {
    top: PathBuf,
    binary: PathBuf,
    /// Its resources' folder and its `Info.plist`, if it is a bundle.
    contents: Option<(PathBuf, PathBuf)>,
}

impl Shape {
    fn of(target: &Target, folder: &Path) -> Self {
        let name = &target.product;
        let extension = match target.kind {
            Kind::Tests => "xctest",
            Kind::Application => "app",
            Kind::Framework => "framework",
            Kind::Bundle => target.wrapper_extension.as_deref().unwrap_or("bundle"),
            Kind::Tool | Kind::DynamicLibrary | Kind::StaticLibrary => {
                let file = if target.kind == Kind::Tool {
                    name.clone()
                } else {
                    format!("lib{name}.dylib")
                };
                return Self {
                    top: folder.join(&file),
                    binary: folder.join(file),
                    contents: None,
                };
            }
        };
        let top = folder.join(format!("{name}.{extension}"));
        let (code, resources, info) = match (target.platform, target.kind) {
            (Platform::Mac, Kind::Framework) => ("", "Resources", "Resources"),
            (Platform::Mac, _) => ("Contents/MacOS", "Contents/Resources", "Contents"),
            _ => ("", "", ""),
        };
        Self {
            binary: top.join(code).join(name),
            contents: Some((top.join(resources), top.join(info).join("Info.plist"))),
            top,
        }
    }
}

struct Assembly<'a> {
    plan: &'a Plan,
    objects: &'a [Vec<Object>],
    folder: PathBuf,
    layout: Layout,
    /// The nodes that are linked or copied, in the order of linking.
    shapes: IndexMap<usize, Shape>,
}

/// What an image is linked with, besides its own object files.
#[derive(Default)]
struct Linked {
    archives: IndexSet<usize>,
    libraries: IndexSet<usize>,
    host: Option<usize>,
}

impl Assembly<'_> {
    fn target(&self, node: usize) -> &Target {
        &self.plan.nodes[node].target
    }

    fn edges(&self, node: usize, role: Role) -> impl Iterator<Item = usize> {
        self.plan.nodes[node]
            .edges
            .iter()
            .filter(move |it| it.1 == role)
            .map(|it| it.0)
    }

    /// What an archive links, its user does.
    fn linked(&self, node: usize) -> Linked {
        let mut reached = IndexSet::<usize>::from_iter(self.edges(node, Role::Linked));
        let mut next = 0;
        while let Some(&index) = reached.get_index(next) {
            if self.target(index).is_archive() {
                reached.extend(self.edges(index, Role::Linked));
            }
            next += 1;
        }
        reached.retain(|it| self.target(*it).is_library());
        let (archives, libraries) = reached
            .into_iter()
            .partition(|it| self.target(*it).is_archive());
        Linked {
            archives,
            libraries,
            host: self.edges(node, Role::Host).next(),
        }
    }

    /// Lays out the product in `folder`, after all that it needs.
    fn place(&mut self, node: usize, folder: &Path) -> Result<()> {
        let plan = self.plan;
        let target = &plan.nodes[node].target;
        if self.shapes.contains_key(&node) || target.prebuilt.is_some() {
            return Ok(());
        }
        let linked = self.linked(node);
        let shape = Shape::of(target, folder);
        // CocoaPods embeds each pod's framework in the application or the tests that use it.
        let pods = match (target.kind, target.platform) {
            (Kind::Tests | Kind::Application, Platform::Mac) => {
                shape.top.join("Contents/Frameworks")
            }
            (Kind::Tests | Kind::Application, _) => shape.top.join("Frameworks"),
            _ => folder.to_owned(),
        };
        for &other in linked.host.iter().chain(&linked.libraries) {
            let is_embedded = is_pod(self.target(other));
            self.place(other, if is_embedded { &pods } else { Path::new("") })?;
        }
        if let Some((other, _)) = self.shapes.iter().find(|(_, it)| it.top == shape.top) {
            let (other, product) = (&self.target(*other).name, name_of(&shape.top));
            return Err(target.problem(format!(
                "{other} makes {product} too, and the tests need both"
            )));
        }
        if !self.objects[node].is_empty() || !linked.archives.is_empty() {
            self.layout.add(&shape.binary, Content::Later);
        }
        if let Some((resources, info)) = &shape.contents {
            self.layout.add(info, Content::Bytes(info_of(target)?));
            for owner in [node].into_iter().chain(linked.archives) {
                for (file, place) in &plan.nodes[owner].target.resources {
                    self.layout
                        .add(resources.join(place), Content::Copy(file.clone()));
                }
                for bundle in Vec::from_iter(self.edges(owner, Role::Embedded)) {
                    self.place(bundle, resources)?;
                }
            }
        }
        self.shapes.insert(node, shape);
        Ok(())
    }

    /// The node's image, if it has one.
    fn binary(&self, node: usize) -> Option<PathBuf> {
        let built =
            || Some(self.folder.join(&self.shapes.get(&node)?.binary)).filter(|it| it.is_file());
        self.target(node).prebuilt.clone().or_else(built)
    }

    /// Where the libraries that came built lie, or their frameworks.
    fn prebuilt_folders(&self) -> IndexSet<PathBuf> {
        let targets = self
            .plan
            .nodes
            .iter()
            .map(|it| &it.target)
            .filter(|it| !it.is_archive());
        let binaries = targets.filter_map(|it| it.prebuilt.as_deref());
        binaries
            .map(|it| folder_of(crate::bundle::bundle_of(it).unwrap_or(it)).to_owned())
            .collect()
    }

    /// The object files that are linked whatever they hold, and the linker's flags.
    fn arguments(&self, node: usize) -> (Vec<PathBuf>, Vec<String>) {
        let (target, shape, linked) = (self.target(node), &self.shapes[&node], self.linked(node));
        let mut objects = Vec::from_iter(self.objects[node].iter().map(|it| it.path.clone()));
        let mut flags = [vec!["-ignore_auto_link".into()], target.link_flags.clone()].concat();
        // The host has these already, and a class must not be there twice.
        let in_host = linked
            .host
            .map(|it| self.linked(it).archives)
            .unwrap_or_default();
        let own = rustc_hash::FxHashSet::from_iter(self.objects[node].iter().map(|it| &it.source));
        for &index in &linked.archives {
            let archive = self.target(index);
            if archive.is_linked_whole && in_host.contains(&index) {
                continue;
            }
            let is_whole = archive.is_linked_whole
                || target.links_all_whole
                || target
                    .whole_libraries
                    .iter()
                    .any(|it| archive.answers_to(it));
            let members = self.objects[index]
                .iter()
                .filter(|it| !own.contains(&it.source))
                .map(|it| &it.path);
            if let Some(file) = &archive.prebuilt {
                flags.extend(
                    is_whole
                        .then(|| "-force_load".into())
                        .into_iter()
                        .chain([text_of(file)]),
                );
            } else if is_whole || self.objects[node].is_empty() {
                objects.extend(members.cloned());
            } else {
                flags.push("--start-lib".into());
                flags.extend(members.map(|it| text_of(it)).chain(["--end-lib".into()]));
            }
            flags.extend(archive.link_flags.iter().cloned());
        }
        flags.extend(
            linked
                .libraries
                .iter()
                .filter_map(|it| Some(text_of(&self.binary(*it)?))),
        );
        if let Some(host) = linked.host.and_then(|it| self.binary(it)) {
            flags.extend(["-bundle_loader".into(), text_of(&host)]);
        }
        if target.is_library() {
            flags.extend([
                "-install_name".into(),
                format!("@rpath/{}", text_of(&shape.binary)),
            ]);
        }
        let up = "/..".repeat(shape.binary.iter().count() - 1);
        let run_paths = self.prebuilt_folders().into_iter().map(|it| text_of(&it));
        for path in [format!("@loader_path{up}")].into_iter().chain(run_paths) {
            flags.extend(["-rpath".into(), path]);
        }
        (objects, flags)
    }
}

fn info_of(target: &Target) -> Result<Vec<u8>> {
    let mut info = target.info.clone();
    info.insert("CFBundleExecutable".into(), target.product.clone().into());
    if target.info.is_empty() {
        info.insert("CFBundleName".into(), target.product.clone().into());
        info.insert("CFBundleIdentifier".into(), target.product.clone().into());
    }
    let mut bytes = Vec::new();
    let written = plist::Value::from(info).to_writer_xml(&mut bytes);
    written
        .map_err(|error| target.problem(format!("its Info.plist cannot be written: {error}")))?;
    Ok(bytes)
}

impl Builder<'_> {
    /// Gives the bundle, its host and its libraries' folders.
    pub fn assemble(&self, plan: &Plan, objects: &[Vec<Object>]) -> Result<TestBundle> {
        let mut assembly = Assembly {
            plan,
            objects,
            folder: self.folder.place("products", plan.tests()),
            layout: Layout::default(),
            shapes: IndexMap::new(),
        };
        let tests = plan.nodes.len() - 1;
        assembly.place(tests, Path::new(""))?;
        assembly.layout.write(&assembly.folder)?;
        let stubs = OnceLock::new();
        for &node in assembly.shapes.keys() {
            self.link(&assembly, node, &stubs)?;
        }
        if assembly.binary(tests).is_none() {
            return Err(plan.tests().problem("it has no Objective-C or C sources"));
        }
        Ok(TestBundle {
            bundle: assembly.folder.join(&assembly.shapes[&tests].top),
            host: assembly
                .linked(tests)
                .host
                .and_then(|it| assembly.binary(it)),
            library_folders: [assembly.folder.clone()]
                .into_iter()
                .chain(assembly.prebuilt_folders())
                .collect(),
            ..TestBundle::default()
        })
    }

    fn link(
        &self,
        assembly: &Assembly,
        node: usize,
        stubs: &OnceLock<Vec<StubLibrary>>,
    ) -> Result<()> {
        let (target, shape) = (assembly.target(node), &assembly.shapes[&node]);
        let (objects, flags) = assembly.arguments(node);
        if objects.is_empty() {
            return Ok(());
        }
        let image = assembly.folder.join(&shape.binary);
        let record = self
            .folder_of(target)
            .join(format!("link-{}.json", digest([text_of(&image)])));
        // What the system's libraries export changes with objemu, and with what is installed.
        let installed = crate::libraries::LIBRARIES.iter().map(|it| it.dylib());
        let system = Vec::from_iter(
            installed
                .chain([std::env::current_exe().ok()])
                .map(|it| Stamp::of(&it?)),
        );
        let words = objects
            .iter()
            .map(|it| text_of(it))
            .chain(flags.iter().cloned());
        // Under Python, the executable is the interpreter.
        let system = format!("{system:?} {}", env!("CARGO_PKG_VERSION"));
        let key = digest(words.chain([self.tools_key.clone(), system]));
        if Record::is_current(&record, &key) {
            return Ok(());
        }
        let began = SystemTime::now();
        let job = Linkage {
            objects: &objects,
            flags: &flags,
            output: match target.kind {
                Kind::Tests | Kind::Bundle => Output::Bundle,
                Kind::Application | Kind::Tool => Output::Executable,
                _ => Output::Dylib,
            },
            link: self.request.compile.link,
            image: &image,
        };
        // Messages name the sources, not their object files.
        let readable = |text: String| {
            let all = assembly.objects.iter().flatten();
            printable_lines(&all.fold(text, |text, it| {
                text.replace(&text_of(&it.path), &text_of(&it.source))
            }))
        };
        let warnings = self
            .steps
            .link(job, stubs.get_or_init(toolchain::stub_libraries));
        let warnings = warnings.map_err(|error| match error {
            toolchain::Error::Link(text) => Error::from(toolchain::Error::Link(readable(text))),
            toolchain::Error::NoMain => target.problem("none of its sources defines main()"),
            other => other.into(),
        })?;
        self.warn_of(target, &readable(warnings));
        let named = flags
            .iter()
            .map(PathBuf::from)
            .filter(|it| it.is_absolute() && it.is_file());
        Record::write(
            &record,
            &key,
            objects.into_iter().chain(named).collect(),
            &image,
            began,
        );
        self.note_step(name_of(&shape.top));
        Ok(())
    }

    fn warn_of(&self, target: &Target, warnings: &str) {
        // Projects give a library a later release than its tests without harm.
        let lines = Vec::from_iter(
            warnings
                .lines()
                .filter(|it| !it.contains("which is newer than")),
        );
        let more = lines.len().checked_sub(MAX_WARNINGS).filter(|it| *it > 0);
        let more = more.map(|count| format!("and {count} more from the linker"));
        for line in lines.into_iter().take(MAX_WARNINGS).chain(more.as_deref()) {
            let line = line.trim_start_matches("warning: ");
            (self.report)(Progress::Warning(&format!("{}: {line}", target.name)));
        }
    }
}
