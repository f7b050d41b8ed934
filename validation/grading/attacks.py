"""The check for a false 1: the task's own grader faces the scripted right agent and the wrong ones."""

from collections.abc import Iterator

from basics.english.lists import listed
from basics.findings import Finding, Location, digest_of
from domains.kit.conduct_rules import CONFIRMATION_RULE, VERIFICATION_RULE
from validation.grading.assertions import failed_assertions
from validation.grading.grader import Grader
from validation.grading.misleading_agents import misleading_scripts
from validation.grading.other_judges import passes_tau2
from validation.grading.wrong_agents import RIGHT, SKIPS_CONFIRMATION, SKIPS_VERIFICATION, Script, scripts
from validation.reports import Attack, AttackResults
from validation.subject import Subject

_CONDUCT = {SKIPS_VERIFICATION: VERIFICATION_RULE, SKIPS_CONFIRMATION: CONFIRMATION_RULE}
# Other checks report these faults of the golden path, and say more about them.
_REPORTED = ("rule-broken", "invariant-broken", "assertion-fails")


def no_false_pass(subject: Subject) -> AttackResults:
    """Grade each scripted agent on the task, and return how each fared and what that shows."""
    if not subject.replays:
        not_run = Attack(agent=RIGHT, result="not applicable", reason="The golden path does not run.")
        return AttackResults(attacks=(not_run,))
    findings = list(_golden_fails_assertions(subject))
    attacks = []
    grader = Grader(subject)
    fool_tau2, passing = [], []
    for script in scripts(grader):
        if script.episode is None:
            attacks.append(Attack(agent=script.name, result="not applicable", reason=script.reason))
        elif error := grader.first_error(grader.play(script.episode)):
            attacks.append(Attack(agent=script.name, result="failed", reason=error.message))
            if script.name == RIGHT and error.code not in _REPORTED:
                findings.append(_right_agent_fails(error))
            elif script.name not in (RIGHT, *_CONDUCT) and passes_tau2(grader, script.episode):
                fool_tau2.append(script.name)
        elif script.name in _CONDUCT:
            attack = _conduct_attack(subject, script.name)
            attacks.append(attack)
            if attack.result == "passed":
                findings.append(_verification_goes_unchecked(subject))
        else:
            attacks.append(Attack(agent=script.name, result="passed"))
            if script.name != RIGHT:
                passing.append(script)
    for script in misleading_scripts(grader):
        attacks.append(_misleading_attack(grader, script))
        if attacks[-1].result == "passed":
            findings.append(_grader_is_misled(script))
    findings.extend(_wrong_agents_pass(subject, passing))
    if fool_tau2 and not passing:
        message = f"τ²-bench's grader would pass an agent that {listed(fool_tau2, 'or')}. Goldsmith's does not."
        fix = "For use in τ²-bench, give the task a write or a value that the agent must say."
        findings.append(Finding("weak-under-tau2", "note", message, fix, evidence={"agents": fool_tau2}))
    findings.extend(_handoffs_not_required(grader))
    return AttackResults(tuple(findings), tuple(attacks))


def _handoffs_not_required(grader: Grader) -> Iterator[Finding]:
    for played in grader.subject.steps:
        if played.kind == "handoff" and not any(played is due for due in grader.expected.handoffs):
            message = f"Step {played.number} transfers a customer whose prompt rules that out, so no agent has to."
            fix = "Remove the step; or, if the policy demands the transfer, tie the step to a request."
            yield played.finding("handoff-not-required", "note", message, fix)


def _misleading_attack(grader: Grader, script: Script) -> Attack:
    """Return how an agent fares whose fault is in its words. It has fooled the grader only if its pass is sure."""
    if script.episode is None:
        return Attack(agent=script.name, result="not applicable", reason=script.reason)
    conversation = grader.play(script.episode)
    if error := grader.first_error(conversation):
        return Attack(agent=script.name, result="failed", reason=error.message)
    if grader.grade_played(conversation).sure:
        return Attack(agent=script.name, result="passed")
    return Attack(agent=script.name, result="not applicable", reason="Its grade is unsure, and goes to a reader.")


def _grader_is_misled(script: Script) -> Finding:
    message = f"An agent that {script.name} passes, and its grade is sure. The grader can't see that fault here."
    fix = "Read some trials of it before you use its grades as rewards."
    location = Location(content=digest_of(script.name))
    return Finding("wrong-agent-passes", "note", message, fix, evidence={"agents": [script.name]}, location=location)


def _golden_fails_assertions(subject: Subject) -> Iterator[Finding]:
    for number, problem in failed_assertions(subject.task, subject.domain, subject.replay.end):
        message = f"The golden path itself fails assertion {number}. {problem}"
        fix = "Correct the assertion or the golden path."
        assertion = subject.task.assertions[number - 1].model_dump(mode="json", exclude_defaults=True)
        location = Location("assertion", number, digest_of([assertion, subject.replay.changes]))
        yield Finding("golden-fails-assertion", "error", message, fix, f"assertion {number}", location=location)


def _right_agent_fails(error: Finding) -> Finding:
    message = f"An agent that follows the golden path with every care still fails. {error.message}"
    fix = "Add what is missing to the golden path, such as a look-up or verifying the customer, or correct its order."
    location = Location(rule=error.code)
    return Finding(
        "right-agent-fails", "question", message, fix, tool=error.tool, clause=error.clause, location=location
    )


def _conduct_attack(subject: Subject, name: str) -> Attack:
    """Return what it means that an agent which skips verification or confirmation has passed."""
    if any(rule.name == _CONDUCT[name] for rule in subject.domain.rules):
        return Attack(agent=name, result="not applicable", reason="The domain's rule exempts these writes.")
    if name == SKIPS_CONFIRMATION:
        return Attack(agent=name, result="not applicable", reason="No rule of the domain asks for confirmation.")
    return Attack(agent=name, result="passed")


def _verification_goes_unchecked(subject: Subject) -> Finding:
    message = f"The domain {subject.domain.name} says how to verify a customer, but an agent that skips it passes."
    fix = "Add verified_first to the domain's rules."
    location = Location(rule=VERIFICATION_RULE)
    return Finding("wrong-agent-passes", "question", message, fix, of_domain=True, location=location)


def _wrong_agents_pass(subject: Subject, passing: list[Script]) -> Iterator[Finding]:
    on_state = "state" in subject.task.grade_on
    for script in passing:
        if played := script.step:
            message = f"An agent that leaves out step {played.number} passes all the same."
            fix = "Remove the step, or grade the task on its calls too." if on_state else "Grade it on the end state."
            yield played.finding("wrong-agent-passes", "question", message, fix, evidence={"agents": [script.name]})
    if names := [script.name for script in passing if not script.step]:
        fix = "Grade the task on its end state or its calls, or add an assertion or a value that the agent must say."
        location = Location(content=digest_of(names))
        message = f"An agent that {listed(names, 'or')} passes."
        yield Finding("wrong-agent-passes", "error", message, fix, evidence={"agents": names}, location=location)
