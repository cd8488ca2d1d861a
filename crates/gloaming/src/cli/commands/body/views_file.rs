//! The table of `--views`.

use std::path::Path;

use dem_grid::ErrorKind;
use dem_grid::text::{self, quoted};

use super::view_options::ViewOptions;
use crate::cli::failure::{Failure, InFile};
use crate::cli::typed::Typed;
use crate::table::{Row, Table};

const MOST_VIEWS: u64 = 10_000;
/// Each name holds one of these. A column whose name holds none is the user's own, and is passed over.
const HINTS: [&str; 11] =
    ["lon", "lat", "angle", "phase", "dist", "cent", "time", "obs", "sol", "sun", "pole"];

struct Column {
    name: &'static str,
    /// Other names, without the marks between their words.
    aliases: &'static [&'static str],
    option: &'static str,
    /// The greatest size of a value.
    limit: f64,
    slot: fn(&mut ViewOptions) -> &mut f64,
}

const COLUMNS: [Column; 11] = [
    Column {
        name: "sub_observer_lon",
        aliases: &["observerlon", "obslon", "subobslon", "lon"],
        option: "--sub-observer",
        limit: 720.0,
        slot: |view| &mut view.sub_observer.get_or_insert_default()[0],
    },
    Column {
        name: "sub_observer_lat",
        aliases: &["observerlat", "obslat", "subobslat", "lat"],
        option: "",
        limit: 90.0,
        slot: |view| &mut view.sub_observer.get_or_insert_default()[1],
    },
    Column {
        name: "sub_solar_lon",
        aliases: &["solarlon", "sunlon"],
        option: "--sub-solar",
        limit: 720.0,
        slot: |view| &mut view.sub_solar.get_or_insert_default()[0],
    },
    Column {
        name: "sub_solar_lat",
        aliases: &["solarlat", "sunlat"],
        option: "",
        limit: 90.0,
        slot: |view| &mut view.sub_solar.get_or_insert_default()[1],
    },
    Column {
        name: "pole_angle",
        aliases: &[],
        option: "--pole-angle",
        limit: 720.0,
        slot: |view| view.pole_angle.get_or_insert_default(),
    },
    Column {
        name: "phase",
        aliases: &["phaseangle"],
        option: "--phase",
        limit: 180.0,
        slot: |view| &mut view.phase,
    },
    Column {
        name: "sun_angle",
        aliases: &[],
        option: "--sun-angle",
        limit: 720.0,
        slot: |view| &mut view.sun_angle,
    },
    Column {
        name: "distance",
        aliases: &[],
        option: "",
        limit: 1e9,
        slot: |view| view.distance.get_or_insert_default(),
    },
    Column {
        name: "center_x",
        aliases: &["centrex"],
        option: "--center",
        limit: 1e6,
        slot: |view| &mut view.center.get_or_insert_default()[0],
    },
    Column {
        name: "center_y",
        aliases: &["centrey"],
        option: "",
        limit: 1e6,
        slot: |view| &mut view.center.get_or_insert_default()[1],
    },
    Column {
        name: "time",
        aliases: &[],
        option: "",
        limit: 1e13,
        slot: |view| view.time.get_or_insert_default(),
    },
];

/// Each line's view. What the table has no column for is as in `usual`.
pub fn read(path: &Path, usual: ViewOptions, typed: &Typed) -> Result<Vec<ViewOptions>, Failure> {
    let text = text::read(path)?;
    let table = header(&text).in_file(path)?;
    let columns: Vec<_> = table.names.iter().map(|name| column(name)).collect();
    let has = |name: &str| columns.iter().flatten().any(|column| column.name == name);
    let has_sub_solar = usual.sub_solar.is_some() || has("sub_solar_lon") || has("sub_solar_lat");
    if has_sub_solar && (has("phase") || has("sun_angle")) {
        return malformed(
            "give the sun by a sub-solar point, or by phase and sun_angle, but not both",
        )
        .in_file(path);
    }
    if has("center_x") != has("center_y") && usual.center.is_none() {
        return malformed("center_x and center_y go together").in_file(path);
    }
    for (index, column) in COLUMNS.iter().enumerate().filter(|(_, column)| has(column.name)) {
        let is_half_a_pair = column.name.ends_with("_lon") || column.name.ends_with("_x");
        let is_replaced = !is_half_a_pair || has(COLUMNS[index + 1].name);
        typed.refuse_if(is_replaced, &[column.option], "beside its column in --views")?;
    }

    let mut count = 0;
    let views = table.rows(|row| {
        count += 1;
        if count > MOST_VIEWS {
            return Err(format!("there are more than {MOST_VIEWS} views"));
        }
        view_of(row, &columns, usual)
    });
    let views = views.in_file(path)?;
    if views.is_empty() {
        return malformed("it has no view under its line of names").in_file(path);
    }
    let nearest = views.iter().filter_map(|view| view.distance).min_by(f64::total_cmp);
    Ok(views.into_iter().map(|view| view.with_lens(usual.distance.or(nearest))).collect())
}

fn view_of(
    row: &Row,
    columns: &[Option<&Column>],
    mut view: ViewOptions,
) -> Result<ViewOptions, String> {
    for (index, column) in columns.iter().enumerate() {
        if let Some(&Column { name, limit, slot, .. }) = *column {
            *slot(&mut view) = row.number(name, index, -limit..=limit)?;
        }
    }
    let camera = view.with_lens(view.distance).camera().map_err(|error| error.to_string())?;
    view.toward_sun(&camera).map_err(|error| error.to_string())?;
    Ok(view)
}

/// A name that is misspelt is refused, since its column would silently be lost.
fn header(text: &str) -> Result<Table<'_>, ErrorKind> {
    let is_misspelt =
        |name: &String| column(name).is_none() && HINTS.iter().any(|hint| name.contains(hint));
    let known =
        |table: &Table<'_>| table.names.iter().filter(|name| column(name).is_some()).count();
    let is_whole = |table: &Table<'_>| {
        // With spaces between them, the words of a title would pass for columns.
        let fewest = if table.separator == b' ' { table.names.len() } else { 1 };
        known(table) >= fewest.max(1) && !table.names.iter().any(is_misspelt)
    };
    let names = COLUMNS.map(|column| column.name).join(", ");
    let Some(table) = Table::find(text, &HINTS, is_whole) else {
        let near_miss =
            Table::find(text, &HINTS, |table| table.separator != b' ' && known(table) > 0);
        let mut strangers = near_miss.iter().flat_map(|table| &table.names);
        return match strangers.find(|name| is_misspelt(name)) {
            Some(name) => malformed(&format!("the column {} is not one of {names}", quoted(name))),
            None => malformed(&format!("no line names its columns, from {names}")),
        };
    };
    let count = |own: &Column| {
        table.names.iter().filter_map(|name| column(name)).filter(|c| c.name == own.name).count()
    };
    match COLUMNS.iter().find(|column| count(column) > 1) {
        Some(column) => malformed(&format!("it has two columns for {}", column.name)),
        None => Ok(table),
    }
}

fn column(name: &str) -> Option<&'static Column> {
    let letters = |name: &str| name.replace(['_', '-', ' ', '.'], "");
    let name = letters(name).replace("longitude", "lon").replace("latitude", "lat");
    let name = name.strip_suffix("deg").unwrap_or(&name);
    COLUMNS.iter().find(|column| letters(column.name) == name || column.aliases.contains(&name))
}

fn malformed<T>(problem: &str) -> Result<T, ErrorKind> {
    Err(ErrorKind::Malformed(problem.into()))
}
