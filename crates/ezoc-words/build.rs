//! Makes a type of each message, with a field for each of its variables, and stops the build unless every
//! language has the same messages with the same variables.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

/// Each message's variables, by its id.
type Catalogue = BTreeMap<String, BTreeSet<String>>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=messages");
    let english = read(Path::new("messages/en.ftl"))?;
    for file in std::fs::read_dir("messages")? {
        let file = file?.path();
        if file.extension().is_some_and(|ending| ending == "ftl") {
            compare(&english, &read(&file)?, &file);
        }
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("messages.rs"), types(&english)?)?;
    Ok(())
}

fn compare(english: &Catalogue, other: &Catalogue, file: &Path) {
    let ids: BTreeSet<_> = english.keys().chain(other.keys()).collect();
    for id in ids.into_iter().filter(|&id| english.get(id) != other.get(id)) {
        println!("cargo::error=`{id}` must be in en.ftl and {}, with the same variables", file.display());
    }
}

fn read(file: &Path) -> Result<Catalogue, Box<dyn Error>> {
    let text = std::fs::read_to_string(file)?;
    let resource =
        fluent_syntax::parser::parse(text.as_str()).map_err(|(_, errors)| format!("{}: {errors:?}", file.display()))?;
    let mut catalogue = Catalogue::new();
    for entry in resource.body {
        if let Entry::Message(message) = entry
            && let Some(pattern) = &message.value
        {
            let variables = variables_of(pattern, &catalogue)?;
            if catalogue.insert(message.id.name.to_owned(), variables).is_some() {
                return Err(format!("{}: `{}` is there twice", file.display(), message.id.name).into());
            }
        }
    }
    Ok(catalogue)
}

/// A message takes on the variables of those that it refers to, which must stand above it.
fn variables_of(pattern: &Pattern<&str>, above: &Catalogue) -> Result<BTreeSet<String>, String> {
    let mut variables = BTreeSet::new();
    for element in &pattern.elements {
        let PatternElement::Placeable { expression } = element else { continue };
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                for variant in variants {
                    variables.extend(variables_of(&variant.value, above)?);
                }
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => variables.extend([id.name.to_owned()]),
            InlineExpression::MessageReference { id, .. } => {
                let inherited =
                    above.get(id.name).ok_or_else(|| format!("`{}` is used before it is given", id.name))?;
                variables.extend(inherited.iter().cloned());
            }
            _ => {}
        }
    }
    Ok(variables)
}

/// `UnknownUnit` for `unknown-unit`.
fn type_name(id: &str) -> String {
    id.replace("--", "-arg-").split(['-', '_']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn types(catalogue: &Catalogue) -> Result<String, std::fmt::Error> {
    let mut code = format!("pub(crate) const IDS: &[&str] = &{:?};\n", Vec::from_iter(catalogue.keys()));
    for (id, variables) in catalogue {
        let name = type_name(id);
        let fields: String = variables.iter().map(|variable| format!("pub {variable}: Arg,")).collect();
        let args: String = variables.iter().map(|variable| format!("({variable:?}, self.{variable}),")).collect();
        writeln!(code, "pub struct {name} {{ {fields} }}")?;
        writeln!(code, "impl {name} {{ #[inline] pub fn message(self) -> Message {{")?;
        writeln!(code, "    Message {{ id: Cow::Borrowed({id:?}), args: vec![{args}] }}\n}} }}")?;
    }
    Ok(code)
}
