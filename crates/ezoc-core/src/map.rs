//! The printed map: what each hex and each hexside holds. In play it changes only when the players correct it.

use std::collections::BTreeMap;

use enumset::EnumSet;

use crate::{Dir, Grid, Hex, Numbering, Survey, Toggle, named};

named! {
    /// The one terrain of a hex.
    #[derive(Default)]
    pub enum Terrain: "feature" {
        #[default]
        Clear = "clear" | "clair" | "degage" | "plaine",
        Hill = "hill" | "hills" | "colline" | "collines",
        Mountain = "mountain" | "mountains" | "montagne" | "montagnes",
        Marsh = "marsh" | "marais",
        Swamp = "swamp" | "marecage" | "marecages",
        Water = "water" | "sea" | "eau" | "mer",
        Alpine = "alpine" | "alpin" | "haute-montagne",
    }
}

impl Terrain {
    /// Whether a rule's list of terrains takes this one in. Alpine counts as mountain.
    pub fn is_among(self, listed: EnumSet<Self>) -> bool {
        listed.contains(self) || (self == Self::Alpine && listed.contains(Self::Mountain))
    }
}

named! {
    /// A built-up place in a hex, smallest first.
    pub enum Settlement: "feature" {
        Town = "town" | "village",
        City = "city" | "ville",
        MajorCity = "major-city" | "ville-principale" | "grande-ville",
    }
}

named! {
    /// A road or railway that crosses a hexside.
    pub enum Link: "feature" {
        Motorway = "motorway" | "autoroute",
        MainRoad = "main-road" | "route-principale",
        MinorRoad = "minor-road" | "route-secondaire",
        Rail = "rail" | "railway" | "railroad" | "voie-ferree",
    }
}

named! {
    /// Water that runs along a hexside, narrowest first.
    pub enum Barrier: "feature" {
        Canal = "canal",
        River = "river" | "riviere",
        MajorRiver = "major-river" | "fleuve",
        LakeSide = "lake-side" | "rive-de-lac" | "lac",
        ShallowWater = "shallow-water" | "haut-fond" | "eau-peu-profonde",
    }
}

/// What a hex holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub terrain: Terrain,
    pub woods: bool,
    pub settlement: Option<Settlement>,
    /// Its terrain has not been entered yet, and is taken as it stands.
    pub unpainted: bool,
}

impl Tile {
    /// A city or a major city.
    pub fn is_city(self) -> bool {
        self.settlement >= Some(Settlement::City)
    }

    /// It holds something other than open ground.
    pub fn has_features(self) -> bool {
        Self { unpainted: false, ..self } != Self::default()
    }
}

/// A hexside as met by a unit that crosses it in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    pub links: EnumSet<Link>,
    pub barrier: Option<Barrier>,
    /// A fortified line protects the hex entered.
    pub fortified: bool,
}

impl Edge {
    /// A major river, a lake side or shallow water.
    pub fn is_wide_water(self) -> bool {
        self.barrier >= Some(Barrier::MajorRiver)
    }
}

/// Hexes, hexsides, labels and names.
#[derive(Clone, Debug)]
pub struct Map {
    grid: Grid,
    numbering: Numbering,
    present: Vec<bool>,
    tiles: Vec<Tile>,
    edges: Vec<[Edge; 6]>,
    /// Place names.
    pub names: BTreeMap<Hex, String>,
    /// Who must be credited wherever the map is shown.
    pub credits: Vec<String>,
    /// Hexes are drawn with a point on top, so that the grid's columns run across the page.
    pub sideways: bool,
    pub survey: Survey,
}

impl Map {
    /// The distance between neighbouring hexes on the paper that a picture is fitted to.
    pub const PAPER_PITCH: f32 = 60.0;
    /// The distance between columns, where that between neighbours is 1.
    pub const COLUMN_PITCH: f32 = 0.866_025_4;

    /// A map of clear hexes.
    pub fn new(grid: Grid, numbering: Numbering) -> Self {
        let mut present = vec![false; grid.slots()];
        for hex in grid.hexes() {
            present[hex.slot()] = numbering.covers(grid, hex);
        }
        Self {
            grid,
            numbering,
            present,
            tiles: vec![Tile::default(); grid.slots()],
            edges: vec![[Edge::default(); 6]; grid.slots()],
            names: BTreeMap::new(),
            credits: Vec::new(),
            sideways: false,
            survey: Survey::default(),
        }
    }

    /// The same hexes, with none painted.
    #[must_use]
    pub fn unpainted(&self) -> Self {
        let mut blank = Self { sideways: self.sideways, ..Self::new(self.grid, self.numbering.clone()) };
        blank.tiles.fill(Tile { unpainted: true, ..Tile::default() });
        blank
    }

    /// Where a hex is on paper on which neighbours are `pitch` apart. The north-west hex of the grid is at the
    /// origin, or half a hex below.
    pub fn centre(&self, hex: Hex, pitch: f32) -> [f32; 2] {
        let (column, row) = self.grid.place(hex);
        let across = column as f32 * (pitch * Self::COLUMN_PITCH);
        let down = (row as f32 + if self.grid.is_low(column) { 0.5 } else { 0.0 }) * pitch;
        if self.sideways { [down, across] } else { [across, down] }
    }

    pub fn grid(&self) -> Grid {
        self.grid
    }

    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    pub fn label(&self, hex: Hex) -> String {
        self.numbering.label(self.grid, hex).unwrap_or_default()
    }

    /// Where the sheets of a table of labels overlap, a hex has a second name. False if it cannot have this one.
    pub fn add_alias(&mut self, alias: &str, hex: Hex) -> bool {
        self.numbering.add_alias(alias, hex)
    }

    pub fn labels(&self, hexes: &[Hex]) -> Vec<String> {
        hexes.iter().map(|&hex| self.label(hex)).collect()
    }

    pub fn find(&self, label: &str) -> Option<Hex> {
        self.numbering.find(self.grid, label)
    }

    /// The hex in column `x` and row `y` of the grid, both counted from 0.
    pub fn at(&self, x: u32, y: u32) -> Option<Hex> {
        self.grid.at(x, y).filter(|hex| self.present[hex.slot()])
    }

    pub fn hexes(&self) -> impl Iterator<Item = Hex> {
        self.grid.hexes().filter(|hex| self.present[hex.slot()])
    }

    pub(crate) fn holds(&self, slot: Hex) -> bool {
        self.present.get(slot.slot()) == Some(&true)
    }

    pub fn neighbour(&self, hex: Hex, dir: Dir) -> Option<Hex> {
        Some(self.grid.beside(hex, dir)).filter(|next| self.present[next.slot()])
    }

    pub fn neighbours(&self, hex: Hex) -> impl Iterator<Item = (Dir, Hex)> {
        Dir::ALL.into_iter().filter_map(move |dir| Some((dir, self.neighbour(hex, dir)?)))
    }

    /// Each hexside once: a hex, the way across, and the hex there.
    pub fn sides(&self) -> impl Iterator<Item = (Hex, Dir, Hex)> {
        let crossings = self.hexes().flat_map(|hex| self.neighbours(hex).map(move |(dir, next)| (hex, dir, next)));
        crossings.filter(|(hex, _, next)| hex < next)
    }

    pub fn direction(&self, from: Hex, to: Hex) -> Option<Dir> {
        self.grid.direction(from, to)
    }

    pub fn distance(&self, a: Hex, b: Hex) -> u32 {
        self.grid.distance(a, b)
    }

    /// The hexes at most `range` from `hex`, itself included.
    pub fn within(&self, hex: Hex, range: u32) -> impl Iterator<Item = Hex> {
        let (x, y) = self.grid.place(hex);
        let span = move |centre: u32, count: u32| centre.saturating_sub(range)..(centre + range + 1).min(count);
        let square = span(x, self.grid.columns())
            .flat_map(move |x| span(y, self.grid.rows()).filter_map(move |y| self.at(x, y)));
        square.filter(move |&other| self.distance(hex, other) <= range)
    }

    pub fn tile(&self, hex: Hex) -> Tile {
        self.tiles[hex.slot()]
    }

    /// The printed hexside. In play, ask the position: bridges can be blown.
    pub fn edge(&self, from: Hex, dir: Dir) -> Edge {
        self.edges[from.slot()][dir.index()]
    }

    /// Whether a road or a railway runs into a hex.
    pub fn has_link(&self, hex: Hex, link: Link) -> bool {
        self.neighbours(hex).any(|(dir, _)| self.edge(hex, dir).links.contains(link))
    }

    pub fn tile_mut(&mut self, hex: Hex) -> &mut Tile {
        &mut self.tiles[hex.slot()]
    }

    fn both_ways(&mut self, hex: Hex, dir: Dir, change: impl Fn(&mut Edge)) {
        change(&mut self.edges[hex.slot()][dir.index()]);
        change(&mut self.edges[self.grid.beside(hex, dir).slot()][dir.opposite().index()]);
    }

    pub fn set_link(&mut self, hex: Hex, dir: Dir, link: Link, on: bool) {
        self.both_ways(hex, dir, |edge| edge.links.set(link, on));
    }

    pub fn set_barrier(&mut self, hex: Hex, dir: Dir, barrier: Option<Barrier>) {
        self.both_ways(hex, dir, |edge| edge.barrier = barrier);
    }

    /// Makes a hexside's water and links those of `edge`.
    pub fn set_side(&mut self, hex: Hex, dir: Dir, edge: Edge) {
        self.both_ways(hex, dir, |own| *own = Edge { fortified: own.fortified, ..edge });
    }

    /// Sets the fortified line that protects `hex` against its neighbour in `dir`.
    pub fn set_fortified(&mut self, hex: Hex, dir: Dir, on: bool) {
        self.edges[self.grid.beside(hex, dir).slot()][dir.opposite().index()].fortified = on;
    }
}
