"""Prints crates/dem-grid/src/ground/reference/epsg.txt from the database that PROJ ships.

Needs pyproj. Each line is a kind, a code and that kind's fields; see epsg.rs beside the table.
"""

import math
import sqlite3
import warnings
from collections.abc import Iterator
from pathlib import Path

import pyproj

Row = tuple[object, ...]

# The table holds these once, with the datum and the unit, and not with each conversion.
ELSEWHERE = set("a b f rf R ellps datum towgs84 nadgrids pm units to_meter".split())
NOISE = set("no_defs type wktext vunits lat_0=0 lon_0=0 x_0=0 y_0=0".split())
WEB_MERCATOR = "Popular Visualisation Pseudo Mercator", "Mercator (1SP) (Spherical)"
HIGHEST_GEOTIFF_CODE = 32766
DEGREES, DEGREES_MINUTES_SECONDS = 9102, 9108

database = sqlite3.connect(Path(pyproj.datadir.get_data_dir()) / "proj.db")


def select(fields: str, table: str, condition: str = "1") -> list[Row]:
    query = f"select code, {fields} from {table} where auth_name = 'EPSG' and {condition}"
    return sorted(database.execute(query))


def first_axis(field: str, table: str) -> str:
    return f"""(select {field} from axis where coordinate_system_order = 1
        and axis.coordinate_system_auth_name = {table}.coordinate_system_auth_name
        and axis.coordinate_system_code = {table}.coordinate_system_code)"""


def conversion(system: pyproj.CRS) -> str:
    """PROJ's parameters, or the method's name if PROJ has none for it."""
    method = system.coordinate_operation.method_name
    if method in WEB_MERCATOR:
        return "+proj=webmerc"
    try:
        terms = [term.lstrip("+") for term in system.to_proj4().split()]
    except (pyproj.exceptions.CRSError, AttributeError):
        return method
    dropped = ELSEWHERE | NOISE
    kept = [term for term in terms if term not in dropped and term.split("=")[0] not in dropped]
    # PROJ's terms name the axes only for the methods that are named after them.
    if kept and [axis.direction for axis in system.axis_info] == ["south", "west"]:
        kept += [] if "axis=swu" in kept else ["axis=swu"]
    return " ".join(f"+{term}" for term in kept) or method


def rows() -> Iterator[Row]:
    sized = "type in ('length', 'angle') and conv_factor and name not like '% per %'"
    for code, kind, size, name in select("type, conv_factor, name", "unit_of_measure", sized):
        yield kind, code, f"{math.degrees(size):.13g}" if kind == "angle" else size, name
    for code, _ in select("name", "ellipsoid"):
        figure = pyproj.crs.Ellipsoid.from_epsg(code)
        yield "ellipsoid", code, figure.semi_major_metre, figure.inverse_flattening
    for code, _ in select("name", "prime_meridian"):
        meridian = pyproj.crs.PrimeMeridian.from_epsg(code)
        radians = meridian.longitude * meridian.unit_conversion_factor
        yield "meridian", code, f"{math.degrees(radians):.12g}"
    for row in select("ellipsoid_code, prime_meridian_code", "geodetic_datum"):
        yield "datum", *row
    fields = "datum_code, " + first_axis("uom_code", "geodetic_crs")
    for code, datum, unit in select(fields, "geodetic_crs", "type like 'geographic%'"):
        yield "geographic", code, datum, DEGREES if unit == DEGREES_MINUTES_SECONDS else unit
    fields = ", ".join(first_axis(field, "vertical_crs") for field in ("uom_code", "orientation"))
    for row in select(fields, "vertical_crs"):
        yield "vertical", *row
    for row in select("horiz_crs_code, vertical_crs_code", "compound_crs"):
        yield "compound", *row

    conversions: dict[int, str] = {}
    fields = "geodetic_crs_code, conversion_code, " + first_axis("uom_code", "projected_crs")
    for code, base, method, unit in select(fields, "projected_crs"):
        if code <= HIGHEST_GEOTIFF_CODE:
            found = conversion(pyproj.CRS.from_epsg(code))
            # PROJ leaves +R_A out on a sphere, where it does nothing.
            plain, full = sorted([conversions.get(method, found), found], key=len)
            assert plain in (full, full.replace(" +R_A", "")), (code, plain, full)
            conversions[method] = full
            yield "projected", code, base, method, unit
    for row in sorted(conversions.items()):
        yield "conversion", *row


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    metadata = dict(database.execute("select * from metadata"))
    print(f"# From the EPSG Dataset {metadata['EPSG.VERSION']}, owned by IOGP, by way of PROJ.")
    print("# Terms of use: https://epsg.org/terms-of-use.html. This extract is not the EPSG Dataset.")
    for row in rows():
        print(*row)
