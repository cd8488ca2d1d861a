"""Compares dem-grid with PROJ at a point in every current projected system of the EPSG Dataset.

Needs GDAL's bindings and pyproj. Run it in the repository's root, with a folder for its files:

    python xtask/scripts/compare_with_proj.py target/proj

A second argument names another authority, such as ESRI or IAU_2015.

Each system is saved in five ways, and the truth is whatever GDAL reads back. It fails if a file is
read with a side more than 0.05% or 0.02 degrees off, or in another place.
"""

import json
import math
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import pyproj
from osgeo import gdal, osr

# Longitude and latitude, then the length and the bearing of the steps across and down.
Cell = list[float]
Point = tuple[float, float]

STEP = 10.0
MOST_SCALE_ERROR, MOST_NORTH_ERROR_DEG, MOST_PLACE_ERROR_DEG = 5e-4, 0.02, 0.01
# PROJ writes this one with a parameter that it then fails to read.
MISREAD_BY_PROJ = {"3410.esri.asc"}
DIALECTS = {"wkt1": "WKT1_GDAL", "wkt2": "WKT2_2019", "esri": "WKT1_ESRI"}


def off_centre(area: pyproj.aoi.AreaOfUse | None) -> Point:
    """Away from the central meridian, where north is up on nearly every map."""
    area = area or pyproj.aoi.AreaOfUse(0, 0, 40, 50)
    width = (area.east - area.west) % 360 or 360
    return area.west + 0.8 * width, area.south + 0.7 * (area.north - area.south)


def measure(system: osr.SpatialReference, place: Point) -> tuple[Point, Cell]:
    """The map's coordinates of a place, and a cell that is centred there."""
    globe = system.CloneGeogCS()
    globe.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    unit_deg = math.degrees(globe.GetAngularUnits())
    meridian = pyproj.CRS(globe.ExportToWkt(["FORMAT=WKT2"])).prime_meridian
    meridian_deg = math.degrees(meridian.longitude * meridian.unit_conversion_factor)
    longitude = math.remainder(place[0] - meridian_deg, 360)
    forward = osr.CoordinateTransformation(globe, system)
    x, y, _ = forward.TransformPoint(longitude / unit_deg, place[1] / unit_deg)
    inverse = forward.GetInverse()
    geodesics = pyproj.Geod(a=globe.GetSemiMajor(), b=globe.GetSemiMinor())

    def degrees(across: float, up: float) -> list[float]:
        return [angle * unit_deg for angle in inverse.TransformPoint(x + across, y + up)[:2]]

    middle = degrees(0, 0)
    cell = [middle[0] + meridian_deg, middle[1]]
    # A whole cell is a long way on an asteroid.
    share = 1e-6 * globe.GetSemiMajor() / system.GetLinearUnits() / STEP
    for neighbour in degrees(share * STEP, 0), degrees(0, -share * STEP):
        bearing, _, length = geodesics.inv(*middle, *neighbour)
        cell += [length / share, bearing]
    if not all(map(math.isfinite, cell)):
        raise RuntimeError("no place")
    return (x, y), cell


def save_tiff(path: Path, system: osr.SpatialReference, place: Point) -> Cell:
    with gdal.GetDriverByName("GTiff").Create(path, 1, 1) as file:
        file.SetSpatialRef(system)
    with gdal.Open(path, gdal.GA_Update) as file:
        if file.GetSpatialRef() is None:
            raise RuntimeError("no system")
        (x, y), cell = measure(file.GetSpatialRef(), place)
        file.SetGeoTransform([x - STEP / 2, STEP, 0, y + STEP / 2, 0, -STEP])
    return cell


def save_text(path: Path, wkt: str, place: Point) -> Cell:
    system = osr.SpatialReference(wkt)
    system.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    (x, y), cell = measure(system, place)
    path.write_text(f"ncols 1\nnrows 1\nxllcenter {x}\nyllcenter {y}\ncellsize {STEP}\n0\n")
    path.with_suffix(".prj").write_text(wkt)
    return cell


def nameless(system: osr.SpatialReference) -> osr.SpatialReference:
    """Without the code and the name by which GDAL would find the code again."""
    tree = json.loads(system.ExportToPROJJSON())
    for node in tree, tree["conversion"]:
        node.pop("id", None)
        node["name"] = "own"
    copy = osr.SpatialReference()
    copy.SetFromUserInput(json.dumps(tree))
    return copy


def save_all(folder: Path, authority: str) -> dict[str, Cell]:
    truths: dict[str, Cell] = {}
    for entry in pyproj.database.query_crs_info(authority, "PROJECTED_CRS"):
        system = osr.SpatialReference()
        system.SetFromUserInput(f"{authority}:{entry.code}")
        if pyproj.CRS((authority, entry.code)).geodetic_crs.type_name == "Geodetic CRS":
            continue  # Its latitudes are from the centre, and geodesics need those of the surface.
        place = off_centre(entry.area_of_use)
        ways: dict[str, Callable[[Path], Cell]] = {
            "code.tif": lambda path: save_tiff(path, system, place),
            "keys.tif": lambda path: save_tiff(path, nameless(system), place),
        }
        for name, dialect in DIALECTS.items():
            ways[f"{name}.asc"] = lambda path, dialect=dialect: save_text(
                path, system.ExportToWkt([f"FORMAT={dialect}"]), place
            )
        for way, save in ways.items():
            try:
                truths[f"{entry.code}.{way}"] = save(folder / f"{entry.code}.{way}")
            except RuntimeError:
                pass  # PROJ itself cannot write or invert this one.
    return truths


def is_right(found: Cell, truth: Cell) -> bool:
    def turn(index: int) -> float:
        return abs(math.remainder(found[index] - truth[index], 360))

    scale_error = max(abs(found[index] / truth[index] - 1) for index in (2, 4))
    return (
        max(turn(0), turn(1)) <= MOST_PLACE_ERROR_DEG
        and scale_error <= MOST_SCALE_ERROR
        and max(turn(3), turn(5)) <= MOST_NORTH_ERROR_DEG
    )


def main(folder: Path, authority: str = "EPSG") -> int:
    saved = folder / "truths.json"
    if not saved.exists():
        folder.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(save_all(folder, authority)))
    truths = json.loads(saved.read_text())
    survey = "cargo run -q --release -p dem-grid --example middle_cells --".split()
    counts: Counter[tuple[str, str]] = Counter()
    for line in subprocess.check_output([*survey, folder], text=True).splitlines():
        path, *fields = line.split("\t")
        name = Path(path).name
        if name not in truths or name in MISREAD_BY_PROJ:
            continue
        if fields[0].startswith("refused"):
            outcome = "refused"
        elif len(fields) > 1 and is_right(list(map(float, fields)), truths[name]):
            outcome = "right"
        else:
            outcome = "wrong"
        if outcome != "right":
            print(outcome, name, *fields, "| PROJ:", *truths[name])
        counts[name.split(".")[1], outcome] += 1
    for (way, outcome), count in sorted(counts.items()):
        print(way, outcome, count)
    return int(any(outcome == "wrong" for _, outcome in counts))


if __name__ == "__main__":
    gdal.UseExceptions()
    gdal.PushErrorHandler("CPLQuietErrorHandler")
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
