"""What the controls, the cells and the game do to a scene."""

from dataclasses import replace

from explorer.labs.experiment import edits
from explorer.labs.experiment.adversary.state import MOST_ROUNDS, UNDECIDED, AdversaryState
from explorer.labs.experiment.scene import EXPERIMENT_TAB, ExperimentScene
from explorer.models.adversary.game import Round, deal, guesses_needed
from explorer.models.adversary.members import Member
from explorer.models.errors import InputError
from explorer.models.learners.base import Learner

LEARNER_FIRST, DISTRIBUTION_FIRST = "learner", "distribution"


def set_measure(scene: ExperimentScene, measure: object) -> ExperimentScene:
    return replace(scene, adversary=replace(scene.adversary, measure=str(measure)))


def set_order(scene: ExperimentScene, first: object) -> ExperimentScene:
    state = replace(scene.adversary, distribution_first=first == DISTRIBUTION_FIRST)
    return replace(scene, adversary=state)


def toggle_playing(scene: ExperimentScene) -> ExperimentScene:
    return replace(scene, adversary=replace(scene.adversary, playing=not scene.adversary.playing))


def run_cell(scene: ExperimentScene, learner: Learner, member: Member) -> ExperimentScene:
    """Open one learner on one member in the Experiment tab."""
    family = scene.experiment.construction
    if member.truth and family.fitted_truth(member.truth) != member.truth:
        return scene  # The click was on a table that another d has just replaced.
    if member.mass is not None and member.mass != family.given.get("mass"):
        # The default threshold follows the mass, but the table holds it fixed.
        scene = edits.set_parameter(
            replace(scene, own_threshold=scene.threshold), "mass", member.mass
        )
    if member.truth:  # Whoever picks the member knows it.
        scene = replace(scene, showing=replace(scene.showing, hidden=False))
    scene = edits.set_learner(scene, learner)
    experiment = replace(scene.experiment, learner=learner.fitted_to(family), truth=member.truth)
    return edits.set_tab(edits.with_experiment(scene, experiment), EXPERIMENT_TAB)


def game_of(scene: ExperimentScene) -> AdversaryState:
    """The scene's state, with the game started afresh if it belongs to other settings."""
    state, family = scene.adversary, scene.experiment.construction
    values = " ".join(f"{name}={value}" for name, value in family.in_force.items())
    settings = f"{family.id} {values} m={scene.experiment.m} seed={scene.simulation.seed}"
    needed = guesses_needed(family)
    if state.game_settings == settings and len(state.guess) == needed:
        return state
    return _unplayed(replace(state, game_settings=settings), needed)


def round_of(scene: ExperimentScene) -> Round:
    state, experiment = game_of(scene), scene.experiment
    number = state.rounds_dealt - 1 if state.revealed else state.rounds_dealt
    return deal(experiment.construction, experiment.m, scene.simulation.seed, number)


def choose(scene: ExperimentScene, index: int, sign: str) -> ExperimentScene:
    state = game_of(scene)
    if state.revealed or index >= len(state.guess):
        return scene
    guess = round_of(scene).chosen(state.guess, index, sign)
    return replace(scene, adversary=replace(state, guess=guess))


def reveal(scene: ExperimentScene) -> ExperimentScene:
    state, dealt = game_of(scene), round_of(scene)
    if state.revealed:
        return scene
    if UNDECIDED in state.guess:
        raise InputError("Finish your guess first.")
    scored = replace(
        state,
        revealed=True,
        rounds_dealt=state.rounds_dealt + 1,
        your_steps=(*state.your_steps, dealt.score(state.guess))[-MOST_ROUNDS:],
        posterior_steps=(*state.posterior_steps, dealt.score())[-MOST_ROUNDS:],
    )
    return replace(scene, adversary=scored)


def next_round(scene: ExperimentScene) -> ExperimentScene:
    state = game_of(scene)
    blank = UNDECIDED * len(state.guess)
    return replace(scene, adversary=replace(state, revealed=False, guess=blank))


def reset_score(scene: ExperimentScene) -> ExperimentScene:
    state = game_of(scene)
    return replace(scene, adversary=_unplayed(state, len(state.guess)))


def _unplayed(state: AdversaryState, guesses: int) -> AdversaryState:
    return replace(
        state, guess=UNDECIDED * guesses, revealed=False, your_steps=(), posterior_steps=()
    )
