//! Which boards of which VASSAL module a set-up is for.

use std::sync::Arc;

use crate::write::{list, quote};
use crate::{FORMAT, Faults, Source, reader};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Boards {
    pub module: String,
    /// Empty if they are not known.
    pub names: Vec<String>,
}

impl Boards {
    pub fn read(source: &Arc<Source>, faults: &Faults) -> Option<Self> {
        reader::read(source, faults, |reader, root| {
            reader.format(root)?;
            let table = reader.table(root, &["format", "module", "boards"]);
            let names = reader.list(table.get("boards")).iter().filter_map(|name| reader.text(name));
            Some(Self {
                module: reader.text(reader.required(&table, "module")?)?.into(),
                names: names.map(String::from).collect(),
            })
        })
    }

    pub fn text(&self) -> String {
        let names = list(self.names.iter().map(|name| quote(name)));
        format!("format = {FORMAT}\nmodule = {}\nboards = {names}\n", quote(&self.module))
    }
}
