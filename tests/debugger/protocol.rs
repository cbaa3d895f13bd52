//! What lldb's batch mode cannot do, or would never do, said in the protocol itself.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use super::ENDINGS;
use super::session::{PATIENCE, Process, Server, objemu};

struct Client(BufReader<TcpStream>);

impl Client {
    fn connect(server: &Server) -> Self {
        let stream = TcpStream::connect(&server.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.get_mut().write_all(bytes).unwrap();
    }

    fn send(&mut self, packet: &str) {
        let checksum = packet.bytes().fold(0, u8::wrapping_add);
        self.write(format!("${packet}#{checksum:02x}").as_bytes());
        let mut acknowledgement = [0];
        self.0.read_exact(&mut acknowledgement).unwrap();
        assert_eq!(&acknowledgement, b"+");
    }

    fn receive(&mut self) -> String {
        let mut packet = Vec::new();
        self.0.read_until(b'#', &mut packet).unwrap();
        self.0.read_exact(&mut [0; 2]).unwrap();
        String::from_utf8_lossy(&packet[1..packet.len() - 1]).into_owned()
    }

    fn ask(&mut self, packet: &str) -> String {
        self.send(packet);
        self.receive()
    }
}

#[test]
fn an_interrupt_stops_a_guest_that_never_would() {
    let server = Server::start(&[ENDINGS, "--", "never"]);
    let mut client = Client::connect(&server);
    for _ in 0..2 {
        client.send("vCont;c");
        client.write(&[3]);
        let reply = client.receive();
        assert!(reply.starts_with("T02thread:"), "{reply}");
    }
    assert_eq!(client.ask("k"), "X09");
    assert_eq!(server.finish().0, 137);
}

#[test]
fn bad_requests_are_refused_and_the_host_is_not_offered() {
    let server = Server::start(&[ENDINGS]);
    let mut client = Client::connect(&server);
    let unreachable = ["m0,8", "mffffffffffffffff,ffff", "m200000000,8"];
    let more = ["M0,1:00", "M200000000,1:00", "_Mffffffffffffffff,rw", "_Mx"];
    for packet in unreachable.into_iter().chain(more) {
        assert!(client.ask(packet).starts_with('E'), "{packet}");
    }
    assert_eq!(client.ask("Hg63"), "OK");
    assert!(client.ask("g").starts_with('E'));
    // Opening Cargo.toml, running `true`, and launching it.
    let open = "vFile:open:436172676f2e746f6d6c,0,0";
    for packet in [open, "qPlatform_shell:74727565,1", "vRun;74727565"] {
        assert_eq!(client.ask(packet), "", "{packet}");
    }
    assert_eq!(client.ask("vCont;c"), "W03");
    assert_eq!(server.finish(), (3, "42\n".to_owned()));
}

#[test]
fn a_death_by_signal_is_told_from_an_exit() {
    for (ending, reply, status) in [("crash", "X0b;", 139), ("abort", "X06;", 134)] {
        let server = Server::start(&[ENDINGS, "--", ending]);
        let mut client = Client::connect(&server);
        assert!(client.ask("vCont;c").starts_with('T'));
        assert!(client.ask("vCont;c").starts_with(reply), "{ending}");
        assert_eq!(server.finish().0, status);
    }
    let server = Server::start(&[ENDINGS, "--", "terminate"]);
    assert!(Client::connect(&server).ask("vCont;c").starts_with("X0f;"));
    assert_eq!(server.finish().0, 143);
}

#[test]
fn the_process_and_the_system_are_the_guests() {
    let server = Server::start(&["--os-version", "14.4.1", ENDINGS]);
    let mut client = Client::connect(&server);
    assert!(client.ask("qProcessInfo").starts_with("pid:1092;"));
    assert!(client.ask("qHostInfo").contains("os_version:14.4.1;"));
}

#[test]
fn a_stray_connection_does_not_use_up_the_run() {
    let server = Server::start(&[ENDINGS]);
    drop(Client::connect(&server));
    Client::connect(&server).write(b"GET / HTTP/1.1\r\n\r\n");
    Client::connect(&server).write(b"$m100000000,");
    assert_eq!(Client::connect(&server).ask("vCont;c"), "W03");
    let (status, output) = server.finish();
    assert_eq!(status, 3);
    assert_eq!(output.matches("waiting for another").count(), 3, "{output}");
}

#[test]
fn the_guest_runs_on_when_the_debugger_is_lost() {
    let server = Server::start(&[ENDINGS]);
    let mut client = Client::connect(&server);
    assert!(client.ask("vCont;s:1").starts_with("T05"));
    drop(client);
    let (status, output) = server.finish();
    assert_eq!(status, 3);
    assert!(output.ends_with("the guest runs on\n42\n"), "{output}");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let (status, output) = Process::start(objemu(&["run", "--gdb", &port, ENDINGS])).finish();
    assert_eq!(status, 2);
    assert!(output.contains(&format!("on port {port}: ")), "{output}");
}
