//! The size of a board's picture, from its first bytes.

use quick_xml::events::Event;

use crate::xml::Element;

pub(crate) fn size(start: &[u8]) -> Option<[i32; 2]> {
    let size = imagesize::blob_size(start)
        .ok()
        .map(|size| [size.width as f64, size.height as f64])
        .or_else(|| svg_size(start))?;
    size.iter().all(|side| (1.0..=1e6).contains(side)).then(|| size.map(|side| (side + 0.5) as i32))
}

fn svg_size(start: &[u8]) -> Option<[f64; 2]> {
    let text = String::from_utf8_lossy(start);
    let (Event::Start(tag) | Event::Empty(tag)) =
        quick_xml::Reader::from_str(&text[text.find("<svg")?..]).read_event().ok()?
    else {
        return None;
    };
    let root = Element::new(&tag);
    let length = |key: &str| {
        let text = root.get(key)?.trim();
        let units = [
            ("px", 1.0),
            ("pt", 96.0 / 72.0),
            ("pc", 16.0),
            ("mm", 96.0 / 25.4),
            ("cm", 96.0 / 2.54),
            ("in", 96.0),
            ("", 1.0),
        ];
        units.into_iter().find_map(|(unit, pixels)| Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * pixels))
    };
    let view: Vec<f64> =
        root.get("viewBox").unwrap_or_default().split([' ', ',']).filter_map(|part| part.parse().ok()).collect();
    match (length("width"), length("height"), &view[..]) {
        (Some(width), Some(height), _) => Some([width, height]),
        (Some(width), None, &[_, _, across, down]) => Some([width, width * down / across]),
        (None, Some(height), &[_, _, across, down]) => Some([height * across / down, height]),
        (None, None, &[_, _, across, down]) => Some([across, down]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_svg_is_sized_by_its_lengths_or_else_its_view_box() {
        let size = |tag: &str| {
            super::size(format!("<?xml version='1.0'?><!DOCTYPE svg><svg xmlns='&ns;' {tag}><g/></svg>").as_bytes())
        };
        assert_eq!(size("width='2in' height='100.4px'"), Some([192, 100]));
        assert_eq!(size("width='100%' viewBox='0,0 300 200'"), Some([300, 200]));
        assert_eq!(size("height='400' viewBox='0 0 300 200'"), Some([600, 400]));
        assert_eq!(size(""), None);
    }
}
