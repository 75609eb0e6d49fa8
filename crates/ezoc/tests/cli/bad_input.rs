use serde_json::json;

use crate::Desk;

const CLEAN: &str = r#"format = 1
weather = "mud"
[map]
columns = [1, 9]
rows = [1, 9]
hill = ["0304"]
river = ["0303/0403"]
[[unit]]
id = "Légion"
side = "axis"
class = "foot"
hex = "0303"
ma = 5
"#;

#[test]
fn a_file_reads_the_same_however_it_was_saved_or_typed() {
    let desk = Desk::new();
    let reach = |bytes: &[u8]| desk.write("s.toml", bytes).json("reach s.toml légion --kind regular", 0);
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = CLEAN.chars().map(|letter| letter as u8).collect();
    let typed = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.to_uppercase().replace("LÉGION", "Légion"),
        CLEAN.replace("\"0304\"", "304").replace("\"0303\"", "0303"),
        CLEAN.replace('"', ""),
        CLEAN.replace("\"mud\"", "« boue »"),
    ];
    for bytes in typed.iter().map(String::as_bytes).chain([&utf16[..], &latin[..]]) {
        assert_eq!(reach(bytes), reach(CLEAN.as_bytes()));
    }
}

#[test]
fn each_slip_is_named_with_its_line() {
    let second = |rest: &str| format!("ma = 5\n[[unit]]\nclass = \"foot\"\nma = 4\nhex = \"0303\"\n{rest}");
    let slips = [
        ("weather =", "wether =".to_owned(), "s.toml:2:1", "did you mean `weather`"),
        ("\"mud\"", "\"mudd\"".to_owned(), "s.toml:2:11", "did you mean `mud`"),
        ("\"0304\"", "\"0314\"".to_owned(), "s.toml:6:9", "`0314` is not a hex"),
        ("0303/0403", "0303/0503".to_owned(), "s.toml:7:10", "do not touch"),
        (
            "river = [\"0303/0403\"]",
            "rail = [[0101, 0102, 0104]]".to_owned(),
            "s.toml:7:22",
            "0102 and 0104 do not touch",
        ),
        ("river = [\"0303/0403\"]", "marsh = [304]".to_owned(), "s.toml:7:10", "both hill and marsh"),
        ("ma = 5", second("id = \"légion\"\nside = \"axis\""), "s.toml:18:6", "used twice"),
        ("ma = 5", second("id = \"s\"\nside = \"soviet\""), "s.toml:17:7", "both sides"),
        ("ma = 5", "ma = 5\nphase = \"axis-motorized\"".to_owned(), "s.toml:14:1", "belongs at the top"),
        ("ma = 5", String::new(), "s.toml:8:1", "has no `ma`"),
        ("format = 1", "format = 2".to_owned(), "s.toml:1:10", "later release"),
        ("rows = [1, 9]", "rows = [1 9]".to_owned(), "s.toml:5:", "comma"),
        ("[1, 9]\nrows = [1, 9]", "[1, 9999]\nrows = [1, 9999]".to_owned(), "s.toml:4:", "1000000 hexes"),
    ];
    let desk = Desk::new();
    for (good, bad, place, cause) in slips {
        desk.write("s.toml", CLEAN.replace(good, &bad)).refuses("zoc s.toml --side axis", &[place, cause]);
    }
}

#[test]
fn validate_reports_all_faults_at_once() {
    let text = CLEAN.replace("mud", "sun").replace("0304", "9999").replace("foot", "fut");
    let errors = &Desk::new().write("s.toml", text).json("validate s.toml", 2)["errors"];
    assert_eq!(errors.as_array().unwrap().iter().map(|error| error["line"].clone()).collect::<Vec<_>>(), [2, 6, 11]);
}

#[test]
fn what_is_only_implausible_is_a_warning() {
    let ran = Desk::new().write("s.toml", CLEAN.replace("foot", "flotilla")).run("zoc s.toml --side axis --json");
    assert_eq!((ran.status, ran.out.trim()), (0, json!({ "hexes": [], "units": {} }).to_string().as_str()));
    assert!(ran.err.contains("warning: the flotilla Légion is on dry land"));
}

#[test]
fn slips_in_rule_sets_and_arguments_are_named() {
    let desk = Desk::new();
    desk.write(
        "r.toml",
        "format = 1\n[chart.overun]\nmud = 'Y'\n[terrain.hill.cavalri]\ndry = 1\n[terrain.hill]\nmud = 0.3\n[stackng]",
    );
    desk.refuses(
        "chart --rules r.toml",
        &["r.toml:2:8", "`overrun`", "`cavalry`", "`0.3` is not a cost", "`stacking`"],
    );
    desk.write("loop.toml", "format = 1\nextends = 'loop.toml'")
        .refuses("chart --rules loop.toml", &["extends itself"]);
    desk.refuses("reach demo 11pzz", &["did you mean `11pz`"]);
    desk.refuses("check demo 11pz,11PZ 0606", &["named twice"]);
    desk.refuses("check demo 11pz 9999 --lang fr", &["erreur", "n’est pas un hex"]);
    desk.refuses("check demo 11pz", &["missing"]);
    desk.refuses("reach demmo 11pz", &["did you mean `demo`"]);
}

#[test]
fn no_control_character_in_a_file_reaches_the_terminal() {
    let desk = Desk::new();
    let ran = desk.write("s.toml", "format = 1\nphase = \"\u{9b}2J\u{85}\" # \u{9d}\n").run("validate s.toml");
    assert!(
        ran.err.contains("2J") && !ran.err.contains(|sign: char| sign.is_control() && sign != '\n'),
        "{:?}",
        ran.err
    );
}

#[test]
fn out_never_replaces_a_file_that_was_read() {
    let desk = Desk::new();
    let scenario = "format = 1\nrules = 'rules.svg'\n[map]\ncolumns = [1, 4]\nrows = [1, 4]\n\
        image = { file = 'scan.png', fit = [1, 0, 0, 1, 0, 0] }\n[[unit]]\nid = 'a'\nside = 'axis'\nclass = 'foot'\nhex = '0101'\nma = 4";
    let recipe = "format = 1\nbox = [30, 50, 31, 50.5]";
    desk.write("s.toml", scenario).write("scan.png", "mine").write("rules.svg", "format = 1").write("r.toml", recipe);
    for command in ["render s.toml", "reach s.toml a", "threat s.toml", "supply s.toml"] {
        for file in ["scan.png", "./scan.png", "rules.svg"] {
            desk.refuses(&format!("{command} --out {file}"), &[file, "not written over"]);
        }
        desk.json(&format!("{command} --out other.png"), 0);
    }
    desk.refuses("map build r.toml --out r.toml --replace", &["not written over"]);
    assert_eq!([desk.read("scan.png"), desk.read("rules.svg"), desk.read("r.toml")], ["mine", "format = 1", recipe]);
}
