"""Prints the polynomials in fuel-bed. Needs numpy and colour-science, which ships the CIE tables."""

import colour
import numpy as np
from numpy.polynomial import chebyshev, polynomial
from numpy.typing import NDArray

Floats = NDArray[np.float64]

PLANCK, LIGHT, BOLTZMANN = 6.62607015e-34, 299792458.0, 1.380649e-23
GREEN_KELVIN = 26000.0


def tristimulus(kelvin: Floats) -> Floats:
    """X, Y and Z in cd/m², summed at 1 nm from 360 to 830 nm."""
    observer = colour.MSDS_CMFS["CIE 1931 2 Degree Standard Observer"]
    metres = observer.wavelengths * 1e-9
    exponent = PLANCK * LIGHT / (BOLTZMANN * np.outer(kelvin, metres))
    radiance = 2 * PLANCK * LIGHT**2 / metres**5 / np.expm1(exponent)
    return 683 * 1e-9 * radiance @ observer.values


def show(name: str, lowest_first: Floats, error: Floats, digits: int) -> None:
    terms = ", ".join(f"{term:.{digits}g}" for term in lowest_first[::-1])
    print(f"{name}: [{terms}]  // within {np.abs(error).max():.1e}")


def fit_blackbody() -> None:
    coldness = np.cos(np.linspace(0.01, np.pi - 0.01, 2000))
    kelvin = 1000 / (coldness + 1)
    xyz = tristimulus(kelvin)
    targets = {
        "LOG_EXCESS": np.log(xyz[:, 1] * np.expm1(GREEN_KELVIN / kelvin)),
        "CHROMA_X": xyz[:, 0] / xyz.sum(axis=1),
        "CHROMA_Y": xyz[:, 1] / xyz.sum(axis=1),
    }
    for name, target in targets.items():
        terms = chebyshev.cheb2poly(chebyshev.chebfit(coldness, target, 17))
        show(name, terms, polynomial.polyval(coldness, terms) - target, 9)


def fit_ease() -> None:
    root = np.linspace(0, 1, 4000)
    target = 3 * root**5.6 - 2 * root**8.4
    basis = np.stack([root ** (4 + power) for power in range(7)], axis=1)
    terms = np.linalg.lstsq(basis, target)[0]
    show("EASE", terms, basis @ terms - target, 7)


if __name__ == "__main__":
    fit_blackbody()
    fit_ease()
