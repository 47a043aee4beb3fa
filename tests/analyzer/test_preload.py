import threading
from types import SimpleNamespace

from policies.analyzer import preload
from policies.deployed.source import StackName, StateSource


def started(monkeypatch, types):
    loaded = []
    monkeypatch.setattr(preload, "lifecycle", loaded.append)
    before = set(threading.enumerate())
    preloader = preload.Preloader(SimpleNamespace(types=types))
    return preloader, loaded, set(threading.enumerate()) - before


def test_it_loads_each_deployed_type(monkeypatch):
    _, loaded, threads = started(monkeypatch, lambda: ["aws:sqs/queue:Queue", "random:index:Id"])
    for thread in threads:
        thread.join(30)
    assert loaded == ["aws:sqs/queue:Queue", "random:index:Id"]


def test_it_waits_for_as_long_as_resources_arrive(monkeypatch):
    exported, pauses = threading.Event(), []
    preloader, loaded, (thread,) = started(monkeypatch, lambda: exported.wait(30) and ["aws:sqs/queue:Queue"])

    def pause(_seconds):
        pauses.append(list(loaded))
        if len(pauses) < 3:
            preloader.give_way()

    monkeypatch.setattr(preload, "time", SimpleNamespace(sleep=pause))
    preloader.give_way()
    exported.set()
    thread.join(30)
    assert (pauses, loaded) == ([[], [], []], ["aws:sqs/queue:Queue"])


def test_a_state_that_cannot_be_had_has_no_types_and_is_not_yet_a_failure(monkeypatch, tmp_path):
    monkeypatch.setenv("PREVIEWGUARD_STATE", str(tmp_path / "none.json"))
    source = StateSource(StackName("organization", "shop", "dev"))
    assert (source.types(), source.failure) == ([], None)
    assert source.wait(1) is None and source.failure is not None
