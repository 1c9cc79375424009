"""What to compute while a class looks at one step, so that it need not wait for the next."""

from dataclasses import dataclass, field

from explorer.session.frames import compose_slide, slide_jobs
from explorer.session.script import Script
from explorer.session.slide import Slide
from explorer.session.workspace import Workspace
from explorer.worker.jobs import Job, Monitor, Pending, Results

_SCENES_AHEAD = 4


@dataclass(frozen=True)
class _Rehearsal:
    """Compose a frame and throw it away, so that its formulas are typeset before they are due."""

    step: tuple[Script, int, tuple[Job[object], ...]]
    slide: Slide = field(compare=False)
    results: Results = field(compare=False)

    def __call__(self, monitor: Monitor) -> None:
        compose_slide(self.slide, self.results)


def jobs_ahead(workspace: Workspace, results: Results) -> list[Job[object]]:
    """Those of the next step, and of the scenes up to the next that has any."""
    slide, following = workspace.slide, workspace.slides[workspace.place + 1 :][:_SCENES_AHEAD]
    wanted: list[Job[object]] = []
    for distance, coming in enumerate((slide.at(slide.pressed + 1), *following)):
        wanted += (jobs := slide_jobs(coming))
        if not any(isinstance(results(job), Pending) for job in jobs):
            wanted.append(_Rehearsal((coming.script, coming.pressed, tuple(jobs)), coming, results))
        if jobs and distance:
            break
    return wanted
