//! What reading a module's pictures and reading a scan have in common.

use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use ezoc_scan::Fonts;
use imagesize::ImageType;

pub(crate) static LETTERING: LazyLock<Fonts> = LazyLock::new(|| Fonts::new(&ezoc_draw::FONTS));

/// Goes by the bytes: a name from an archive is not to be trusted.
pub(crate) fn ending_of(image: &[u8]) -> &'static str {
    match imagesize::image_type(image) {
        Ok(ImageType::Png) => "png",
        Ok(ImageType::Jpeg) => "jpeg",
        Ok(ImageType::Gif) => "gif",
        Ok(ImageType::Webp) => "webp",
        Ok(ImageType::Bmp) => "bmp",
        _ => "svg",
    }
}

pub(crate) fn data_url(image: &[u8]) -> String {
    format!("data:image/{};base64,{}", ending_of(image).replace("svg", "svg+xml"), BASE64_STANDARD.encode(image))
}
