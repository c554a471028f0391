import re
from pathlib import Path

from setuptools import Command, find_packages, setup

HERE = Path(__file__).parent


class InstallBesidePackages(Command):
    """Python reads a .pth file only in site-packages, where setuptools has no option to put one."""

    def initialize_options(self) -> None:
        self.install_dir = None

    def finalize_options(self) -> None:
        self.install_dir = self.get_finalized_command("install").install_lib

    def run(self) -> None:
        self.mkpath(self.install_dir)
        self.copy_file("coref_zoo.pth", self.install_dir)

    def get_outputs(self) -> list[str]:
        return [str(Path(self.install_dir, "coref_zoo.pth"))]


setup(
    name="coref_zoo",
    version=re.search(r'"(.+)"', (HERE / "coref_zoo/version.py").read_text())[1],
    description="A declarative model zoo for coreference resolution",
    long_description=(HERE / "README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="Apache-2.0",
    python_requires=">=3.11,<3.14",
    packages=[*find_packages(include=["coref_zoo*"]), "coref_zoo.training_config"],
    package_dir={"coref_zoo.training_config": "training_config"},
    package_data={
        "coref_zoo": ["py.typed"],
        "coref_zoo.compat": ["allennlp.txt"],
        "coref_zoo.corpora": ["sample/*"],
        "coref_zoo.lang": ["*/*.csv", "*/*.toml", "*/words/*.toml"],
        "coref_zoo.pretrained": ["*.tar.gz", "*.md"],
        "coref_zoo.report": ["templates/*", "scripts/*.js"],
        "coref_zoo.rewriting": ["weights.toml"],
        "coref_zoo.training_config": ["*.jsonnet", "*/*.jsonnet", "lib/*.libsonnet"],
    },
    # Of the files that are not modules, only headers and scripts reach an editable install.
    headers=["coref_zoo.pth"],
    cmdclass={"install_headers": InstallBesidePackages},
    # AllenNLP itself is installed without its pins, from coref_zoo/compat/allennlp.txt.
    install_requires=[
        "gensim>=4.4",
        "huggingface-hub>=1",
        "jinja2>=3.1",
        "jsonnet>=0.21",
        "markdown-it-py>=3",
        "natasha>=1.6",
        "nicknames>=1",
        "numpy>=2",
        "onnx>=1.17",
        "onnxruntime>=1.20",
        "protobuf>=4",
        "py3langid>=0.4",
        "pymorphy3[fast]>=2",  # its dictionary in C, which makes tagging Russian twice as fast
        "razdel>=0.5",
        "requests>=2.31",
        "scipy>=1.13",
        "sentencepiece>=0.2",  # with protobuf, for encoders that have no tokenizer.json
        "spacy>=3.8",
        "tokenizers>=0.22",
        "torch>=2.6",
        "tqdm>=4.66",
        "transformers>=5",
        "typer>=0.29",
        "urllib3>=2",
        "webencodings>=0.5",
        # What AllenNLP imports.
        "base58",
        "cached-path>=1.8",
        "dill",
        "more-itertools>=9",
        "nltk",
        "tensorboardX",
        "termcolor",
    ],
    extras_require={
        "dask": ["dask[distributed]>=2024.1"],
        "datasets": ["datasets>=3"],
        "langchain": ["langchain-core>=1", "langchain-text-splitters>=1"],
        "llama-index": ["llama-index-core>=0.14"],
        "serve": ["fastapi>=0.115", "pydantic>=2", "uvicorn>=0.30"],
        "dev": [
            "conllu>=6",
            "deno",  # lints and formats the pages' scripts
            "hypothesis",
            "import-linter",
            "matplotlib",
            "mypy",
            "pytest",
            "pytest-xdist>=3.8",
            "selenium",
            "ruff",
            "udapi>=0.5",
        ],
    },
    entry_points={
        "console_scripts": [
            "coref-zoo = coref_zoo.cli.main:main",
            "allennlp = coref_zoo.compat.installer:launch",
        ],
        "spacy_factories": ["coref_zoo = coref_zoo.integrations.spacy_component:make_component"],
    },
)
