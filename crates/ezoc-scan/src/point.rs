//! Places in a picture, in pixels from its top left corner.

pub type Point = nalgebra::Vector2<f32>;

/// A quarter turn.
pub fn square_to(way: Point) -> Point {
    Point::new(-way.y, way.x)
}
