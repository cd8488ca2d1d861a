"""Has GDAL write one made-up grid in many forms of TIFF, for `crates/dem-grid/tests/gdal.rs`.

The reader's other fixtures come from the writer of its own library, which could share its mistakes.
"""

from pathlib import Path

import numpy as np
from osgeo import gdal

FOLDER = Path(__file__).parents[2] / "crates/dem-grid/tests/gdal"
ROWS = 21
COLUMNS = 35
NODATA = -500
TILED = "TILED=YES BLOCKXSIZE=16 BLOCKYSIZE=16"

# Each file's name, driver, type and creation options.
FORMS = [
    ("plain", "GTiff", "Int16", ""),
    ("big_endian_strips", "GTiff", "Float32", "ENDIANNESS=BIG BLOCKYSIZE=4"),
    ("packbits", "GTiff", "Int16", "COMPRESS=PACKBITS BLOCKYSIZE=8"),
    ("lzw_differences", "GTiff", "Int16", "COMPRESS=LZW PREDICTOR=2"),
    ("lzw_differences_big_endian", "GTiff", "Int32", "COMPRESS=LZW PREDICTOR=2 ENDIANNESS=BIG"),
    ("deflate_float_tiles", "GTiff", "Float32", f"COMPRESS=DEFLATE PREDICTOR=3 {TILED}"),
    ("zstd_double_bigtiff", "GTiff", "Float64", "COMPRESS=ZSTD PREDICTOR=3 BIGTIFF=YES"),
    ("lerc", "GTiff", "Float32", f"COMPRESS=LERC {TILED}"),
    ("sparse", "GTiff", "Int16", f"SPARSE_OK=YES COMPRESS=DEFLATE {TILED}"),
    ("half_floats", "GTiff", "Float32", "NBITS=16"),
    ("cog", "COG", "Float32", "COMPRESS=DEFLATE OVERVIEW_COUNT=1"),
]


def source() -> gdal.Dataset:
    """Uneven heights with a hole that fills a whole tile, on 30 m cells of UTM zone 32."""
    row, column = np.mgrid[:ROWS, :COLUMNS]
    heights = (row * row * 7 + column * 31) % 900 - 200
    heights[:16, 16:32] = NODATA
    grid = gdal.GetDriverByName("MEM").Create("", COLUMNS, ROWS, 1, gdal.GDT_Float64)
    grid.SetGeoTransform([500_000, 30, 0, 5_000_000, 0, -30])
    grid.SetProjection("EPSG:32632")
    grid.GetRasterBand(1).SetNoDataValue(NODATA)
    grid.GetRasterBand(1).WriteArray(heights)
    return grid


def main() -> None:
    gdal.UseExceptions()
    FOLDER.mkdir(parents=True, exist_ok=True)
    grid = source()
    for name, driver, data_type, options in FORMS:
        gdal.Translate(
            FOLDER / f"{name}.tif",
            grid,
            format=driver,
            outputType=gdal.GetDataTypeByName(data_type),
            creationOptions=options.split(),
        )


if __name__ == "__main__":
    main()
