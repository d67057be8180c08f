"""Run a lesson in a kernel of its own, with each demo replaced by its player."""

import os
from pathlib import Path
from threading import Event

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode, read, v4

SHARP_PICTURES = {"LECTURES_DPI": "200"}  # a projector shows a plot at twice its size


def run(site: Path, budget: int, lesson: Path, stopped: Event) -> list[NotebookNode]:
    """The lesson's cells, with fresh outputs. The demos' frames go into `site`."""
    notebook = read(lesson, as_version=4)
    set_up = (
        "from lecture_tools.site.frames import capture as _capture\n"
        f"_capture(get_ipython(), {str(site)!r}, {lesson.stem!r}, {budget})"
    )
    notebook.cells.insert(0, v4.new_code_cell(set_up))

    def check(cell: NotebookNode, cell_index: int, **_: object) -> None:
        if stopped.is_set():
            raise InterruptedError
        # An error while a value is displayed does not fail its cell, but does leave this output.
        for output in cell.outputs:
            if "ename" in output and "raises-exception" not in cell.metadata.get("tags", []):
                cause = f"{output.ename}: {output.evalue}"
                raise ValueError(f"{lesson.name}, cell {cell_index} failed. {cause}")

    # With no folders to search, the only kernel is this Python, which has the package.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernel,
        on_cell_executed=check,
        shutdown_kernel="immediate",
        extra_arguments=["--log-level=ERROR"],
    )
    # The lessons run side by side, so each keeps to one core.
    env = os.environ | SHARP_PICTURES | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    client.execute(cwd=lesson.parent, env=env | {"OMP_NUM_THREADS": "1"}, cleanup_kc=True)
    return list(notebook.cells[1:])
