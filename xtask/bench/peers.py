"""Times one Python peer on one thread, and prints its numbers: `peers.py NAME ARGUMENT...`."""

import sys
import time
from collections.abc import Callable

import numpy as np


def seconds(work: Callable[[], object]) -> float:
    """The shortest of three runs, or of as many as fit in a second."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < 1:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def plane(side: str) -> list[float]:
    rng = np.random.default_rng(1)
    shape = (int(side), int(side))
    return [seconds(lambda: np.fft.irfft2(np.fft.rfft2(rng.standard_normal(shape))))]


def sphere(degree: str, coefficients: str, samples: str) -> list[float]:
    """The time on a grid with four points to the shortest wave, and our largest error."""
    import ducc0

    lmax, real = int(degree), np.load(coefficients)
    order = np.concatenate([np.full(lmax + 1 - m, m) for m in range(lmax + 1)])
    # From real harmonics to complex ones with the Condon-Shortley sign.
    alm = (real[:, 0] - 1j * real[:, 1]) * np.where(order > 0, (-1.0) ** order / np.sqrt(2), 1)

    def synthesize(rows: int, columns: int, phi0: float) -> np.ndarray:
        return ducc0.sht.synthesis_2d(
            alm=alm[None], spin=0, lmax=lmax, geometry="F1", ntheta=rows, nphi=columns, phi0=phi0
        )[0]

    ours = np.load(samples)
    error = np.abs(synthesize(*ours.shape, np.pi / ours.shape[1]) - ours).max()
    return [seconds(lambda: synthesize(2 * lmax, 4 * lmax, 0.0)), float(error)]


def sampling(degree: str, count: str) -> list[float]:
    from scipy.ndimage import map_coordinates

    rng = np.random.default_rng(1)
    grid = rng.standard_normal((2 * int(degree), 4 * int(degree)), dtype=np.float32)
    places = rng.random((2, int(count))) * np.array(grid.shape)[:, None]
    return [seconds(lambda: map_coordinates(grid, places, order=3, prefilter=False))]


def insolation(heights: str, cell: str, azimuth: str, altitude: str, ours: str) -> list[float]:
    """The time, and the share of the cells on which it differs from our result."""
    from insolation import insolf

    dem, sun = np.load(heights), insolf.normalvector(90 - float(altitude), float(azimuth))
    differs = (insolf.doshade(dem, float(cell), sun) > 0.5) != (np.load(ours) > 0.5)
    return [seconds(lambda: insolf.doshade(dem, float(cell), sun)), float(differs.mean())]


def rvt(path: str, sky: str, openness: str) -> list[float]:
    """The time of a sky view within 10 cells, and how far ours and our openness are, on average."""
    from osgeo import gdal
    from rvt.vis import sky_view_factor

    gdal.UseExceptions()
    dem = gdal.Open(path).ReadAsArray()
    theirs = sky_view_factor(dem, 1, compute_opns=True, svf_r_max=10)
    errors = [np.abs(theirs["svf"] - np.load(sky)), np.abs(theirs["opns"] - np.load(openness))]
    means = [float(np.nanmean(error[10:-10, 10:-10])) for error in errors]
    return [seconds(lambda: sky_view_factor(dem, 1, svf_r_max=10)), *means]


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:]))
