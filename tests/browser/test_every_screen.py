from pathlib import Path

from tests.browser.tour import Tour, at_each_size
from tests.browser.visitor import DESKTOP

_AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_SERIOUS_FAULTS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}"""
_IS_TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def test_no_screen_has_a_serious_fault_for_axe_or_is_wider_than_its_window(new_visitor, quiet_service):
    # In French, whose words are the longest.
    visitor = new_visitor(quiet_service, DESKTOP | {"locale": "fr-FR"})
    visitor.foresee("404", "422")
    page, faults = visitor.page, {}
    page.add_init_script(path=_AXE)
    for screen in Tour(visitor, quiet_service):
        faults[screen] = page.evaluate(_SERIOUS_FAULTS)
        faults[screen] += [
            f"too wide at {size}" for size in at_each_size(page) if page.evaluate(_IS_TOO_WIDE)
        ]
    assert len(faults) > 20
    assert {screen: found for screen, found in faults.items() if found} == {}
