//! The JSON Schema of every request and reply.

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

const ABOUT: &str =
    "Each request and its reply. `any` holds the keys that every request may add, and the reply to bad input.";

/// A type may have one shape when it is read and another when it is written, so each has its own definitions.
pub(super) struct Schema {
    read: SchemaGenerator,
    written: SchemaGenerator,
    routes: Map<String, Value>,
}

fn settings(part: &str) -> SchemaSettings {
    SchemaSettings::draft07()
        .with(|settings| settings.definitions_path = format!("/definitions/{part}/definitions").into())
}

impl Schema {
    pub fn new() -> Self {
        Self {
            read: settings("Read").into_generator(),
            written: settings("Written").for_serialize().into_generator(),
            routes: Map::new(),
        }
    }

    pub fn add<Request: JsonSchema, Reply: JsonSchema>(&mut self, name: &str) {
        let request = self.read.subschema_for::<Request>();
        let reply = self.written.subschema_for::<Reply>();
        let route = json!({
            "type": "object",
            "required": ["request", "reply"],
            "properties": { "request": request, "reply": reply },
        });
        self.routes.insert(name.to_owned(), route);
    }

    pub fn text(mut self) -> String {
        let schema = json!({
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": "Routes",
            "description": ABOUT,
            "type": "object",
            "required": Vec::from_iter(self.routes.keys()),
            "properties": self.routes,
            "definitions": {
                "Read": { "definitions": self.read.take_definitions(true) },
                "Written": { "definitions": self.written.take_definitions(true) },
            },
        });
        format!("{schema:#}")
    }
}
