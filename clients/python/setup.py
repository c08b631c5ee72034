"""Adds the API's messages to the package, with their types. It takes `protoc` on the PATH."""

import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithMessages(build_py):
    def run(self) -> None:
        super().run()
        protos = sorted(Path("proto/prowl/v1").glob("*.proto"))
        outputs = [f"--python_out={self.build_lib}", f"--mypy_out=quiet:{self.build_lib}"]
        subprocess.run(["protoc", "-Iproto", *outputs, *protos], check=True)


setup(cmdclass={"build_py": BuildWithMessages})
