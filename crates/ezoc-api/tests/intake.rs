//! Files that come into the service's folder and go out of it.

use ezoc_api::{Referee, Service};
use serde_json::{Value, json};

fn kept(service: &mut Service, name: &str, bytes: &[u8]) -> String {
    let reply: Value = serde_json::from_str(&service.receive(name, bytes, None).unwrap()).unwrap();
    reply["files"][0].as_str().unwrap().to_owned()
}

#[test]
fn a_file_keeps_its_name_unless_a_system_would_refuse_it() {
    let long = format!("{}.csv", "é".repeat(300));
    let cut = format!("{}.csv", "é".repeat(100));
    let names = [
        ("crimea.map.toml", "crimea.map.toml"),
        ("St. Petersburg (été).CSV", "St. Petersburg (été).CSV"),
        ("turn 3.vlog.toml", "turn 3.vlog.toml"),
        ("C:\\games\\a:b?\n.png", "a-b--.png"),
        ("../.hidden.toml", "hidden.toml"),
        ("..toml", "ezoc.toml"),
        ("COM1.map.toml", "ezocCOM1.map.toml"),
        (&long, &cut),
    ];
    for (given, wanted) in names {
        assert_eq!(kept(&mut Service::new(Referee::in_memory()), given, b"x"), wanted);
    }
}

#[test]
fn a_name_that_is_taken_gets_a_number_and_the_same_file_is_kept_once() {
    let referee = Referee::in_memory();
    let mut service = Service::new(referee.clone());
    let arrivals = [
        ("a.map.toml", "one", "a.map.toml"),
        ("a.map.toml", "two", "a.map-2.toml"),
        ("a.map.toml", "two", "a.map-2.toml"),
        ("A.MAP.toml", "three", "A.MAP-3.toml"),
        // A scenario may name either.
        ("units.csv", "one", "units.csv"),
        ("other.csv", "one", "other.csv"),
        ("turn.vlog", "log", "turn.vlog"),
        ("turn (1).vlog", "log", "turn.vlog"),
    ];
    for (given, text, wanted) in arrivals {
        assert_eq!(kept(&mut service, given, text.as_bytes()), wanted);
        assert_eq!(referee.read_bytes(wanted).unwrap(), text.as_bytes());
    }
}

#[test]
fn a_new_file_gets_a_name_that_windows_can_hold_beside_the_others() {
    let mut service = Service::new(Referee::in_memory());
    for (title, wanted) in [("kursk", "kursk.toml"), ("Kursk", "Kursk-2.toml"), ("Aux", "ezocAux.toml")] {
        let request = json!({ "title": title, "columns": [1, 5], "rows": [1, 5], "even-low": false }).to_string();
        let reply: Value = serde_json::from_str(&service.answer_as(Some("new-map"), &request).unwrap()).unwrap();
        assert_eq!(reply["files"][0], wanted);
    }
}

#[test]
fn bytes_follow_the_json_and_base_64_is_still_given_to_programs() {
    let referee = Referee::in_memory();
    let mut service = Service::new(referee.clone());
    service.exchange("upload", b"{\"name\": \"scan.png\"}\n\xff\n\0").unwrap();
    assert_eq!(referee.read_bytes("scan.png").unwrap(), b"\xff\n\0");

    let request = json!({ "scenario": "demo" }).to_string();
    let reply = String::from_utf8(service.exchange("export", request.as_bytes()).unwrap()).unwrap();
    let (line, file) = reply.split_once('\n').unwrap();
    assert_eq!(line, r#"{"name":"demo.toml","data":""}"#);
    assert_eq!(file, referee.open("demo").unwrap().to_toml());

    assert!(service.exchange("nonsense", b"{}\nleft over").is_err());
    let reply: Value = serde_json::from_str(&service.answer_as(Some("export"), &request).unwrap()).unwrap();
    assert_eq!(reply["data"].as_str().unwrap().len(), file.len().div_ceil(3) * 4);
}
