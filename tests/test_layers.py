"""Imports point one way. Those inside functions, and those for type checking, count too."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
# From the top down. A module may import from its own layer, and from any below.
LAYERS = [
    "__main__ cli bridge spacy",
    "pylid",  # the package's own __init__
    "evaluation",
    "files training",
    "api identifier analysis results",
    "tagging aitchison",
    "decision",
    "model",
    "corrections profile settings",
    "catalogue text",
    "arrays atomic errors resources",
]
HEIGHTS = {name: -number for number, layer in enumerate(LAYERS) for name in layer.split()}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "pylid").rglob("*.py")
}


def imports(module):
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                inner = f"{node.module}.{alias.name}"
                yield inner if inner in MODULES else node.module


GRAPH = {module: set(imports(module)) & MODULES.keys() for module in MODULES}


def height(module):
    return HEIGHTS[module.split(".")[:2][-1]]


def test_no_module_imports_from_a_layer_above():
    assert [(a, b) for a in GRAPH for b in GRAPH[a] if height(b) > height(a)] == []


def test_no_imports_make_a_circle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) == len(MODULES)
