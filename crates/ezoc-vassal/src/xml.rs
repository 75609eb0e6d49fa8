//! A build file as a tree. The reader is a lenient one, as VASSAL writes control characters that XML forbids.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::{Damage, Limit};

#[derive(Clone, Debug, Default)]
pub(crate) struct Element {
    /// The Java class, without its package.
    pub class: String,
    attributes: Vec<(String, String)>,
    pub text: String,
    pub children: Vec<Element>,
}

/// The attributes that are ever asked for. A large module's others would fill the memory.
const KEPT: &str = "name mapName entryName target image reversible width height edgeWidth edgeHeight dx dy x0 y0 sideways \
    first sep hType vType hLeading vLeading hOff vOff hDescend vDescend stagger locationFormat path useParentGrid originx \
    originy viewBox list property file useFile isMenu gpid visible initialValue";

impl Element {
    pub fn new(tag: &BytesStart<'_>) -> Self {
        let mut attributes = tag.attributes();
        let kept = attributes
            .with_checks(false)
            .map_while(Result::ok)
            .filter(|pair| KEPT.split(' ').any(|key| key == pair.key.0));
        let attributes =
            kept.map(|pair| (pair.key.0.to_owned(), unescape(&pair.value).unwrap_or(pair.value.clone()).into_owned()));
        Self { class: class_of(tag.name().0).to_owned(), attributes: attributes.take(64).collect(), ..Self::default() }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn name(&self) -> &str {
        ["mapName", "name", "entryName"].into_iter().find_map(|key| self.get(key)).unwrap_or_default()
    }

    pub fn is(&self, key: &str) -> bool {
        self.get(key) == Some("true")
    }

    /// A number of a size that pixels can be added to.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.trim().parse().ok().filter(|number: &f64| number.abs() <= 1e7)
    }

    pub fn whole(&self, key: &str, default: i32) -> i32 {
        self.number(key).map_or(default, |number| number as i32)
    }

    /// The outermost elements inside this one that pass a test, in the file's order.
    pub fn outermost<'a>(&'a self, test: &impl Fn(&Self) -> bool) -> Vec<&'a Self> {
        self.children.iter().flat_map(|child| if test(child) { vec![child] } else { child.outermost(test) }).collect()
    }

    pub fn count(&self) -> usize {
        1 + self.children.iter().map(Self::count).sum::<usize>()
    }

    pub fn below(&self, class: &str) -> Vec<&Self> {
        self.outermost(&|element| element.class == class)
    }
}

pub(crate) fn class_of(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

pub(crate) fn parse(bytes: &[u8]) -> Result<Element, Damage> {
    let text = String::from_utf8_lossy(bytes);
    let mut reader = quick_xml::Reader::from_str(&text);
    let mut open = Vec::new();
    let mut current = Element::default();
    let mut count = 0;
    reader.config_mut().expand_empty_elements = true;
    let spoilt = |at: u64, cause: &str| {
        Damage::Xml(text.bytes().take(at as usize).filter(|&byte| byte == b'\n').count() + 1, cause.to_owned())
    };
    loop {
        match reader.read_event().map_err(|error| spoilt(reader.error_position(), &error.to_string()))? {
            Event::Start(tag) => {
                open.push(std::mem::replace(&mut current, Element::new(&tag)));
                count += 1;
                Limit::Nesting.check(open.len()).and(Limit::Elements.check(count))?;
            }
            Event::End(_) => {
                let done = std::mem::replace(&mut current, open.pop().unwrap_or_default());
                current.children.push(done);
            }
            Event::Text(text) => current.text += &text,
            Event::CData(text) => current.text += &text,
            Event::GeneralRef(name) => current.text += &unescape(&format!("&{};", &*name)).unwrap_or_default(),
            Event::Eof => {
                return current.children.pop().filter(|_| open.is_empty()).ok_or_else(|| spoilt(u64::MAX, "EOF"));
            }
            _ => {}
        }
    }
}
