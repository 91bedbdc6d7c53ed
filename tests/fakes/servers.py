"""Real PostgreSQL and Redis servers on loopback, each with a throwaway folder."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import redis

START_S = 60


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class _Server:
    user = None

    def __enter__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp())
        if self.user:
            shutil.chown(self.folder, self.user)
        self._prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = subprocess.Popen(self._command(), cwd=self.folder, user=self.user, **quiet)
        deadline = time.monotonic() + START_S
        while True:
            try:
                return self._ping()
            except psycopg.OperationalError, redis.ConnectionError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)

    def stop(self):
        """As in a crash."""
        self._process.send_signal(self.crash)
        self._process.wait()

    def _prepare(self):
        pass


class Postgres(_Server):
    # Debian keeps the server's programs off PATH.
    program = max(map(str, Path("/usr/lib/postgresql").glob("*/bin/postgres")), default=shutil.which("postgres"))
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # It refuses to run as root.
    crash = signal.SIGQUIT

    def url(self, name="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _prepare(self):
        initdb = [Path(self.program).with_name("initdb"), "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N", "data"]
        subprocess.run(initdb, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def _command(self):
        return [self.program, "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def _ping(self):
        psycopg.connect(self.url()).close()


class Redis(_Server):
    """It saves nothing, so a restart loses everything."""

    program = shutil.which("redis-server")
    crash = signal.SIGKILL

    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def _command(self):
        return [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def _ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()
