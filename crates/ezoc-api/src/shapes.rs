//! The derives and builder methods that every request and reply shares.

/// Declares a request: a struct that reads from JSON, where every field has a default.
macro_rules! request {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
        #[non_exhaustive]
        pub struct $name { $($fields)* }
    };
}

/// Declares the parts of replies: structs that write to JSON.
macro_rules! parts {
    ($($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* })+) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
        $(#[$meta])*
        #[serde(rename_all = "kebab-case")]
        #[non_exhaustive]
        pub struct $name { $($fields)* }
    )+};
}

/// Declares a reply: a part that also prints as text, from a private `report`.
macro_rules! reply {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* }) => {
        parts! {
            $(#[$meta])*
            pub struct $name {
                $($fields)*
                #[serde(skip)]
                pub(crate) report: String,
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&self.report)
            }
        }
    };
}

/// Declares a builder method for each optional field of a request.
macro_rules! setters {
    ($name:ident { $($field:ident: $type:ty),+ }) => {
        impl $name {$(
            #[doc = concat!("Sets `", stringify!($field), "`.")]
            #[must_use]
            pub fn $field(mut self, $field: impl Into<$type>) -> Self {
                self.$field = Some($field.into());
                self
            }
        )+}
    };
}

pub(crate) fn strings(items: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    items.into_iter().map(Into::into).collect()
}
