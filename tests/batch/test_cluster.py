"""A real Dask scheduler and real worker processes, all on loopback."""

import json
import socket
import subprocess
import sys

import pytest

from golfsolve.batch import cluster as cluster_module

from helpers import run, start, wait_until

distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        notice = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", notice)
        wait_until(lambda: notice.exists() and notice.read_text().endswith("}"))
        self.address = json.loads(notice.read_text())["address"]

    def add_workers(self, count, *options):
        with distributed.Client(self.address, set_as_default=False) as client:
            wanted = len(client.nthreads()) + count
            options = ("--no-nanny", "--nthreads", "1", "--local-directory", self.folder, *options)
            workers = [self._start("worker", self.address, *options) for _ in range(count)]
            wait_until(lambda: len(client.nthreads()) == wanted)
        return workers

    def _start(self, role, *options):
        command = [sys.executable, "-m", "dask", role, *LOOPBACK, *map(str, options)]
        self.processes.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return self.processes[-1]


@pytest.fixture
def cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.wait()


def start_long_run(cluster, out):
    process = start("classify", "1-60000", "--scheduler", cluster.address, "-o", out)
    partial = out.with_name(f"{out.name}.partial")
    wait_until(lambda: partial.exists() and partial.stat().st_size > 50_000)
    return process


def test_the_cluster_gives_the_same_bytes_even_if_a_worker_is_killed(cluster, tmp_path):
    workers = cluster.add_workers(2)
    on_cluster = ("--scheduler", cluster.address)
    seeds = "id,seed\n" + "".join(f"row {seed},{seed}\n" for seed in range(300))
    assert (
        run("rate", "--input", "-", *on_cluster, input=seeds).stdout
        == run("rate", "--input", "-", input=seeds).stdout
    )
    run("bank", "build", "--size", 5, "--out", tmp_path / "here")
    run("bank", "build", "--size", 5, "--out", tmp_path / "there", *on_cluster)
    for bank in (tmp_path / "here").iterdir():
        assert bank.read_bytes() == (tmp_path / "there" / bank.name).read_bytes()

    process = start_long_run(cluster, tmp_path / "out.csv")
    workers[0].kill()
    assert process.poll() is None
    assert process.wait() == 0, process.stderr.read()
    assert (tmp_path / "out.csv").read_text() == run("classify", "1-60000").stdout


def test_a_lost_scheduler_gets_a_clear_error_and_the_run_resumes(cluster, tmp_path):
    cluster.add_workers(1)
    process = start_long_run(cluster, tmp_path / "out.csv")
    cluster.scheduler.kill()
    messages = process.communicate()[1]
    assert process.returncode == 2
    assert cluster.address in messages
    assert "--resume" in messages
    assert "Traceback" not in messages
    run("classify", "1-60000", "-o", tmp_path / "out.csv", "--resume")
    assert (tmp_path / "out.csv").read_text() == run("classify", "1-60000").stdout


def test_a_worker_with_another_version_is_refused(cluster, tmp_path, monkeypatch):
    (tmp_path / "golfsolve-0.0.1.dist-info").mkdir()
    (tmp_path / "golfsolve-0.0.1.dist-info" / "METADATA").write_text("Name: golfsolve\nVersion: 0.0.1\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    cluster.add_workers(1)
    message = run("classify", "1", "--scheduler", cluster.address, status=2).stderr
    assert "the worker at tcp://127.0.0.1" in message
    assert "has golfsolve 0.0.1" in message


def test_each_chunk_checks_the_version_again(cluster):
    cluster.add_workers(1, "--preload", "import golfsolve.version; golfsolve.version.__version__ = '0.0.1'")
    assert "has golfsolve 0.0.1" in run("classify", "1", "--scheduler", cluster.address, status=2).stderr


def test_a_worker_that_cannot_run_the_chunks_gets_a_clear_error(cluster):
    cluster.add_workers(1, "--preload", "import sys; sys.modules['golfsolve.batch.work'] = None")
    message = run("classify", "1", "--scheduler", cluster.address, status=2).stderr
    assert f"the cluster at {cluster.address} could not run a chunk" in message


def test_an_unreachable_scheduler_gets_a_clear_error(monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.5)
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{nobody_listens.getsockname()[1]}"
        result = run("rate", "1", "--scheduler", address, status=2)
    assert f"cannot reach a Dask scheduler at {address}" in result.stderr
    assert result.stdout == ""


@pytest.mark.parametrize("address", ["carrier-pigeon://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1", ""])
def test_a_malformed_address_gets_one_line(address):
    process = start("classify", "1", "--scheduler", address)
    (message,) = process.communicate()[1].splitlines()
    assert process.returncode == 2
    assert "cannot reach a Dask scheduler" in message
