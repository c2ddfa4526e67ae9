import ast

from tests.paths import ROOT


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            yield from (f"{module}.{each.name}" if module else each.name for each in node.names)


def test_nothing_imports_a_test_module_or_a_conftest():
    """Shared fixtures belong in a conftest above their users, and helpers in a plain module."""
    modules = {path.stem for path in (ROOT / "tests").rglob("test_*.py")} | {"conftest"}
    wrong = [
        f"{path.relative_to(ROOT)} imports {name}"
        for path in (ROOT / "tests").rglob("*.py")
        for name in imported_names(path)
        if modules.intersection(name.split("."))
    ]
    assert wrong == []
