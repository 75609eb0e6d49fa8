//! `map find-grid`: the hexes in a picture, and from the label of one or two, a map file.

use std::path::{Path, PathBuf};

use ezoc_files::store::{Replaces, Write};
use ezoc_files::{Backdrop, Fault, Place, write};
use ezoc_scan::grid::{self, Cell, Fitted, Found, Name, Printed};
use ezoc_scan::{Flaw, Picture};
use ezoc_words::{Arg, msg};

use super::{MAX_PICTURE, flawed, is_named_as_picture, proof};
use crate::images::LETTERING;
use crate::report::{Report, typed};
use crate::{Error, Referee};

const MARKS: [&str; 2] = ["A", "B"];
/// A drawing is looked at so many times larger than it claims to be.
const SVG_SCALE: f32 = 2.0;

request! {
    /// What to make of a grid, for [`Referee::find_grid`]. By default, nothing is written.
    pub struct FindGrid {
        /// Hexes with their printed labels. A hex is a mark of the reply (`A`, `B`), or a pixel in it (`310,245`).
        pub names: Vec<(String, String)>,
        /// Where to write the map file, which takes a name. It is never overwritten.
        pub out: Option<PathBuf>,
        /// Where to draw the grid on the picture, as SVG or PNG.
        pub show: Option<PathBuf>,
    }
}

setters!(FindGrid { out: PathBuf, show: PathBuf });

parts! {
    /// A hex for the player to name.
    pub struct GridMark {
        /// `A` or `B`.
        pub name: String,
        /// The pixel at its centre.
        pub centre: [f64; 2],
        /// Its label, once a hex is named.
        pub label: Option<String>,
    }
}

reply! {
    /// The hexes in a picture.
    pub struct GridReply {
        /// The pixel at the centre of each.
        pub centres: Vec<[f64; 2]>,
        /// Whether they have a point on top.
        pub sideways: bool,
        /// Two hexes whose labels settle the numbering.
        pub marks: Vec<GridMark>,
        /// The files written.
        pub files: Vec<String>,
    }
}

fn rounded(pixel: [f32; 2]) -> [f64; 2] {
    pixel.map(|part| (f64::from(part) * 10.0).round() / 10.0)
}

fn cell_named(found: &Found, place: &str) -> Result<Cell, Box<Fault>> {
    if let Some(mark) = MARKS.iter().position(|mark| mark.eq_ignore_ascii_case(place.trim())) {
        return Ok(found.marks()[mark]);
    }
    let pixel = place.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    let pixel = pixel.ok_or_else(|| msg!(GridWantPlace { found: Arg::quoted(place) }))?;
    found.cell_at(pixel).ok_or_else(|| msg!(GridNoHexThere { place: Arg::quoted(place) }).into())
}

fn fitted(found: &Found, picture: &Picture, request: &FindGrid) -> Result<Option<Fitted>, Box<Fault>> {
    let mut names = Vec::new();
    for (place, label) in &request.names {
        let label = Printed::parse(label).ok_or_else(|| msg!(GridWantLabel { found: Arg::quoted(label) }))?;
        names.push(Name { cell: cell_named(found, place)?, label });
    }
    if names.is_empty() {
        return if request.out.is_some() { Err(msg!(GridWantName).into()) } else { Ok(None) };
    }
    found.fit(&names, picture).map(Some).ok_or_else(|| msg!(GridNamesDisagree).into())
}

/// The grid, numbered by the labels of its two marks.
pub(crate) fn fitted_by_marks(found: &Found, picture: &Picture, labels: &[String; 2]) -> Result<Fitted, Box<Fault>> {
    let names = MARKS.into_iter().map(str::to_owned).zip(labels.clone()).collect();
    fitted(found, picture, &FindGrid { names, ..FindGrid::default() })?.ok_or_else(|| msg!(GridWantName).into())
}

/// The outer error is for a file that cannot be read at all.
pub(crate) fn decode(referee: &Referee, file: &Path) -> Result<Result<Picture, Flaw>, Error> {
    let bytes = referee.or_error(referee.store.bytes(file, MAX_PICTURE))?;
    Ok(Picture::decode(&bytes, &LETTERING, SVG_SCALE))
}

/// The labels at the top left and the bottom right, by which a player can tell that the numbering is right.
fn corner_labels(found: &Found, fitted: &Fitted) -> Option<[String; 2]> {
    let along = |cell: Cell| found.centre(cell).iter().sum::<f32>() as i32;
    let labelled = || found.cells().filter_map(|cell| Some((along(cell), fitted.label(cell)?)));
    Some([labelled().min()?.1, labelled().max()?.1])
}

/// A file to write.
struct Output {
    path: PathBuf,
    bytes: Vec<u8>,
    replaces: Replaces,
}

impl Referee {
    /// Finds the hexes in a drawing, a scan or a photograph of a map.
    pub fn find_grid(&self, picture: impl AsRef<Path>, request: &FindGrid) -> Result<GridReply, Error> {
        let file = picture.as_ref();
        let failed = |flaw| self.error(flawed(file, flaw));
        if let Some(out) = request.out.as_ref().filter(|out| is_named_as_picture(out)) {
            let fault = Fault::from(msg!(WantEnding { endings: ".toml" }));
            return Err(self.error(fault.at(Place::File(out.display().to_string()))));
        }
        let picture = decode(self, file)?.map_err(failed)?;
        let found = grid::find(&picture).map_err(failed)?;
        let fitted = self.or_error(fitted(&found, &picture, request))?;
        let mark = |(name, cell): (&str, Cell)| GridMark {
            name: name.to_owned(),
            centre: rounded(found.centre(cell)),
            label: fitted.as_ref().and_then(|fitted| fitted.label(cell)),
        };
        let marks = Vec::from_iter(MARKS.into_iter().zip(found.marks()).map(mark));
        let mut outputs = Vec::new();
        if let Some(show) = &request.show {
            if self.store.is_same_place(show, file) {
                return Err(self.error(Fault::about(show, msg!(FileExists))));
            }
            let proof = proof::draw(&picture, &found, fitted.as_ref(), &marks).map_err(failed)?;
            outputs.push(Output {
                path: show.clone(),
                bytes: self.picture_bytes(&proof, show)?,
                replaces: Replaces::Anything,
            });
        }
        if let Some((out, fitted)) = request.out.as_ref().zip(fitted.as_ref()) {
            outputs.extend(self.map_files(file, fitted, out)?);
        }
        let writes: Vec<_> =
            outputs.iter().map(|output| Write::new(&output.path, &output.bytes, output.replaces)).collect();
        let files = self.write(&writes)?.files;
        let centres = found.centres().map(rounded).collect();
        let mut reply = GridReply { centres, sideways: found.sideways, marks, files, report: String::new() };
        reply.report = self.grid_report(file, request, &reply, &found, fitted.as_ref());
        Ok(reply)
    }

    /// A photograph that no straight fit suits is straightened into a new picture beside the map.
    fn map_files(&self, picture: &Path, fitted: &Fitted, out: &Path) -> Result<Vec<Output>, Error> {
        let straight_file = out.with_extension("straight.jpg");
        let straight = fitted.straightened.as_ref().map(Picture::to_jpeg).transpose();
        let straight = straight.map_err(|flaw| self.error(flawed(picture, flaw)))?;
        let picture = if straight.is_some() { &straight_file } else { picture };
        let absolute = |path: &Path| Some(self.store.locate(path.parent()?).ok()?.join(path.file_name()?));
        let from_map = || pathdiff::diff_paths(absolute(picture)?, absolute(out)?.parent()?).or(absolute(picture));
        let name = from_map().as_deref().unwrap_or(picture).to_string_lossy().replace('\\', "/");
        let text = write::map_file(&fitted.map, Some(&Backdrop { name, path: None, fit: fitted.fit }));
        let mut files = vec![Output { path: out.to_owned(), bytes: text.into_bytes(), replaces: Replaces::Nothing }];
        files.extend(straight.map(|bytes| Output { path: straight_file, bytes, replaces: Replaces::Nothing }));
        Ok(files)
    }

    fn grid_report(
        &self,
        picture: &Path,
        request: &FindGrid,
        reply: &GridReply,
        found: &Found,
        fitted: Option<&Fitted>,
    ) -> String {
        let words = self.words;
        let top = Arg::Word("grid-top", if reply.sideways { "point" } else { "flat" });
        let mut report = Report::default();
        report.line(&words.say(msg!(GridFound {
            count: reply.centres.len(),
            top,
            pitch: found.pitch().round() as u32
        })));
        for GridMark { name, centre, label } in &reply.marks {
            let place = words.say(msg!(GridMark { name, x: centre[0] as i32, y: centre[1] as i32 }));
            report.item("  ", &[place].into_iter().chain(label.clone()).collect::<Vec<_>>().join(" = "));
        }
        report.gap();
        if request.names.len() == 1 {
            report.line(&words.say(msg!(GridOneName)));
        }
        if let Some([first, last]) = fitted.and_then(|fitted| corner_labels(found, fitted)) {
            report.line(&words.say(msg!(GridNumbered { first, last })));
        }
        if !reply.files.is_empty() {
            report.line(&words.say(msg!(Written { files: words.all_of(&reply.files) })));
        }
        if request.show.is_none() && request.names.is_empty() {
            report
                .line(&words.say(msg!(GridShow)))
                .command(&format!("ezoc map find-grid {} --show grid.png", typed(picture)));
        }
        let name = |mark: &GridMark| {
            let label = mark.label.clone().unwrap_or_else(|| words.say(msg!(GridLabel)));
            format!("--name {}={label}", mark.name)
        };
        let names = Vec::from_iter(reply.marks.iter().map(name)).join(" ");
        match &request.out {
            Some(out) => report.line(&words.say(msg!(GridTrace))).command(&format!("ezoc map trace {}", typed(out))),
            None => report
                .line(&words.say(msg!(GridName)))
                .command(&format!("ezoc map find-grid {} {names} --out map.toml", typed(picture))),
        };
        report.text()
    }
}
