use serde_json::json;

use crate::Desk;

const RECIPE: &str = r#"format = 1
box = [179, -41, -179, -40]
hex-km = 10
bridge-spacing = 10
credits = "Made up"
rename = { New = "Old" }
[[layer]]
draw = "water"
polygon = [[-179.3, -42], [-178, -42], [-178, -39], [-179.3, -39]]
[[layer]]
draw = "hill"
file = "heights.csv"
where = { value = { min = 100 } }
[[layer]]
draw = "major-river"
line = [[179.5, -39.9], [179.62, -40.4], [179.45, -41.1]]
[[layer]]
draw = "city"
file = "lines.geojson"
where = { name = true }
[[layer]]
draw = "rail"
file = "lines.geojson"
unless = { name = true }
"#;

#[test]
fn a_recipe_builds_the_same_sound_map_each_time_even_across_the_antimeridian() {
    let line = |lat: f64| json!({ "type": "Feature", "properties": {}, "geometry": { "type": "LineString", "coordinates": [[179.1, lat], [179.95, lat]] } });
    let city = json!({ "type": "Feature", "properties": { "name": "New" }, "geometry": { "type": "Point", "coordinates": [179.1, -40.3] } });
    let desk = Desk::new();
    desk.write(
        "lines.geojson",
        json!({ "type": "FeatureCollection", "features": [line(-40.3), line(-40.6), city] }).to_string(),
    );
    desk.write("heights.csv", "lon;lat;value\n179,1;-40,9;500\n179,3;-40,9;0\n179,1;-40,7;0").write("r.toml", RECIPE);
    desk.json("map build r.toml", 0);
    desk.json("map build r.toml --out again.toml", 0);
    let map = desk.read("r.map.toml");
    assert_eq!(map, desk.read("again.toml"));
    assert!(["hill = [", "water = [", "= \"Old\"", "Made up"].iter().all(|part| map.contains(part)), "{map}");
    assert_eq!(desk.json("validate r.map.toml", 0)["warnings"], json!([]));
    desk.refuses("map build r.toml", &["already exists"]);
    desk.write("r.toml", RECIPE.replace("{ name = true }", "{ nam = true }"))
        .refuses("map build r.toml", &["r.toml:20:", "did you mean `name`"]);
}

#[test]
fn validate_reports_gaps_in_a_network() {
    let map = "format = 1\ncolumns = [1, 9]\nrows = [1, 9]\nrail = [[502, 503], [504, 505]]\nmajor-river = ['202/302', '203/303', '204/303']";
    let warnings = &Desk::new().write("m.toml", map).json("validate m.toml", 0)["warnings"];
    assert!(warnings[0]["text"].as_str().unwrap().contains("railway ends at 0503"));
    assert!(warnings[1]["text"].as_str().unwrap().contains("major river ends at"));
}

#[test]
fn sheets_join_into_one_grid_under_their_printed_labels() {
    let scenario = "format = 1
        [[map.sheet]]\nletter = 'K'\ncolumns = [21, 24]\nrows = [13, 15]
        [[map.sheet]]\nletter = 'L'\ncolumns = [1, 4]\nrows = [9, 7]
        [[unit]]\nid = 'a'\nside = 'axis'\nclass = 'foot'\nma = 5\nhex = 'k2414'";
    let desk = Desk::new();
    let around = json!(["K2313", "K2314", "K2413", "K2415", "L0109", "L0108"]);
    assert_eq!(desk.write("s.toml", scenario).json("zoc s.toml --side axis", 0)["hexes"], around);
    desk.json("new copy.toml --from s.toml", 0);
    assert_eq!(desk.json("zoc copy.toml --side axis", 0)["hexes"], around);
}

#[test]
fn built_in_scenarios_are_sound_and_export_to_files_that_answer_alike() {
    let desk = Desk::new();
    for scenario in desk.json("scenarios", 0)["scenarios"].as_array().unwrap() {
        let name = scenario["name"].as_str().unwrap();
        desk.json(&format!("scenarios export {name} out"), 0);
        assert_eq!(desk.json(&format!("validate out/{name}.toml"), 0)["warnings"], json!([]), "{name}");
        assert_eq!(
            desk.json(&format!("zoc out/{name}.toml --side axis"), 0),
            desk.json(&format!("zoc {name} --side axis"), 0)
        );
    }
}

#[test]
fn pictures_are_written_and_keep_names_as_text() {
    let desk = Desk::new();
    desk.json("new s.toml", 0);
    desk.write("s.toml", format!("title = '<script>&'\n{}", desk.read("s.toml").replace("45rd", "<b>")));
    desk.json("render s.toml --out map.svg --zones", 0);
    assert!(desk.read("map.svg").contains("&lt;script&gt;&amp;") && !desk.read("map.svg").contains("<b>"));
    desk.json("check s.toml 11pz 0404 0504 0505 --out move.png", 1);
    assert!(std::fs::read(desk.path("move.png")).unwrap().starts_with(b"\x89PNG"));
    desk.refuses("render s.toml --out s.toml", &[".svg, .png"]);
}

#[test]
fn a_picture_of_too_many_hexes_is_refused_with_the_way_out() {
    let desk = Desk::new();
    desk.write("wide.toml", "format = 1\ncolumns = [1, 600]\nrows = [1, 600]\n");
    desk.refuses("render wide.toml --out wide.svg", &["hexes", "--around"]);
}

#[test]
fn a_picture_becomes_a_map_and_a_checked_hex_stays_as_it_was_typed() {
    let desk = Desk::new();
    desk.json("render kiev --around Konotop --out scan.png", 0);
    desk.refuses("map find-grid scan.png --out own.toml", &["--name"]);
    desk.json("map find-grid scan.png --name A=2128 --out own.toml", 0);
    let blank = desk.read("own.toml");
    desk.json("map trace own.toml", 0);
    desk.refuses("map trace own.toml --check 2128=mountain 2129=hil", &["hill"]);
    assert_eq!(desk.read("own.toml"), blank);

    desk.json("map trace own.toml --check 2128=mountain 2128/2129=canal", 0);
    let reply = desk.json("map trace own.toml --accept", 0);
    assert_eq!(reply["checked"], serde_json::json!(["2128"]));
    assert!(reply["map"]["mountain"].as_array().unwrap().contains(&"2128".into()));
    assert!(reply["map"]["canal"].as_array().unwrap().contains(&"2128/2129".into()));
}
