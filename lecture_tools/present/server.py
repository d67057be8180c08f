"""Voilà, on localhost and behind a token, with the slides as its page."""

import mimetypes
import os
import shutil
import webbrowser
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from nbformat import NotebookNode, read
from tornado.web import Finish, RequestHandler
from traitlets.config import Config
from voila.app import Voila

from lecture_helpers.course.folder import Course
from lecture_helpers.course.jupyter import PrintedToken, PromptConnection
from lecture_helpers.course.lab import token, use_this_python, with_defaults
from lecture_tools.master import without_markers
from lecture_tools.site import assets
from lecture_tools.site.execute import SHARP_PICTURES
from lecture_tools.site.parts import data_url, parts, relink
from lecture_tools.site.slides import deck


class Presenter(Voila):
    """Voilà leaves the token out of the address that it opens, and so asks for it. We do not."""

    def launch_browser(self) -> None:
        # Other users can read a command line, so the token goes by way of a private file.
        page = Path(self.connection_dir, "open.html")
        redirect = f'<meta http-equiv="refresh" content="0; url={escape(self.display_url)}">'
        page.write_text(redirect, encoding="utf-8")
        Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()


def _slides(lesson: Path, course: Course, cells: list[NotebookNode], live: bool) -> str:
    def embed(path: str) -> str | None:
        """No file is served, so a picture or a clip goes into the page, and a link is dropped."""
        file, kind = lesson.parent / path, mimetypes.guess_type(path)[0] or ""
        is_shown = kind.startswith(("image", "audio", "video")) and file.is_file()
        return data_url(kind, file.read_bytes()) if is_shown else None

    shown = [part._replace(html=relink(part.html, embed)) for part in parts(cells, live)]
    return deck(shown, lesson.stem, course, "voila/templates/lecture/static")


def stage(lesson: Path, course: Course, scratch: Path) -> Path:
    """The notebook to run. Lessons write files, so the course's own run in a copy in `scratch`."""
    try:
        sources = [cell.source for cell in read(lesson, as_version=4).cells]
    except Exception as error:  # nbformat raises whatever the first odd field happens to cause
        raise ValueError(f"{lesson.name} is not a Jupyter notebook: {error}") from error
    if lesson.suffix != ".ipynb":
        raise ValueError(f"The name of a notebook must end in .ipynb, unlike {lesson.name}.")
    if any(without_markers(source).split() != source.split() for source in sources):
        raise ValueError(f"{lesson.name} holds homework solutions. Present its student copy.")
    if lesson.parent != course.root / "notebooks":
        return lesson  # the user's own, which may need the files beside it
    (scratch / "fig").mkdir(parents=True)
    shutil.copy(course.root / "course.toml", scratch)
    for name in ("notebooks", "data", "fig", "cards", "practice", "solutions"):
        if (course.root / name).is_dir():
            shutil.copytree(course.root / name, scratch / name, dirs_exist_ok=True)
    return scratch / "notebooks" / lesson.name


def present(lesson: Path, course: Course, options: list[str]) -> None:
    """Serve one lesson until stopped. `options` go to Voilà."""
    preview: str  # the latest page, with pictures in place of its widgets

    def page(cells: list[NotebookNode]) -> str:
        nonlocal preview
        preview = _slides(lesson, course, cells, live=False)
        return _slides(lesson, course, cells, live=True)

    def before_running(request: RequestHandler, notebook: NotebookNode, cwd: str) -> None:
        if "receiver" in request.request.query:  # the speaker's window, which needs no kernel
            raise Finish(preview)
        request.xsrf_token  # noqa: B018 (sets the cookie that lets the page stop its kernel)

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        lesson = stage(lesson, course, Path(scratch, "course"))
        # Made now as well, because a fault is better told here than in the middle of the page.
        preview = _slides(lesson, course, read(lesson, 4).cells, live=False)
        template = Path(scratch, "voila", "templates", "lecture")
        shutil.copytree(Path(__file__).parent / "template", template)
        assets.copy(template / "static")
        folders = filter(None, [scratch, os.environ.get("JUPYTER_PATH")])
        os.environ["JUPYTER_PATH"] = os.pathsep.join(folders)
        os.environ.update(SHARP_PICTURES)
        use_this_python()
        config = Config()
        config.Voila.identity_provider_class = PrintedToken
        config.Voila.kernel_websocket_connection_class = PromptConnection
        config.VoilaConfiguration.template = "lecture"
        config.VoilaConfiguration.allow_template_override = "NO"
        config.VoilaConfiguration.resources = {"deck": page}
        config.VoilaConfiguration.prelaunch_hook = before_running
        config.VoilaConfiguration.strip_sources = False
        config.VoilaConfiguration.show_tracebacks = True
        config.VoilaConfiguration.file_allowlist = []  # Voilà serves such files without the token
        # Given as options, these two win over whatever Voilà's own files say.
        safe = with_defaults(options, {"Voila.ip": "127.0.0.1", "Voila.token": token()})
        Presenter.launch_instance([str(lesson), *safe], config=config)
