"""Spreads a render over a Dask cluster, by frames and by ranges of samples.

Usage: farm.py SCHEDULER -o frame-###.png --frames 0-47 --spp 1024 --parts 8 -- SCENE [RENDER FLAGS]

Each worker needs the `sunfleck` command, and the scene at the same path. Parts come back through the
scheduler, which gives those of a lost worker to another. Pictures that are up to date are skipped, so a job
can be run again. It replaces only files that it wrote itself.
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from distributed import Client, as_completed

# Each folder has a line for each picture: a version, a hash of what it was made from, and the file's hash.
LIST, VERSION = ".farm.sunfleck", "1"


class Result(NamedTuple):
    data: bytes
    fingerprint: str
    warnings: list[str]


def sunfleck(command: str, *arguments: str) -> str:
    done = subprocess.run([command, *arguments], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RuntimeError(done.stderr.strip() or f"{command} ended with {done.returncode}")
    return done.stdout


def render_part(command: str, flags: list[str], frame: int | None, samples: range) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        share = [f"--first-sample={samples.start}", f"--spp={len(samples)}", "--json"]
        share += [] if frame is None else [f"--animate={frame}"]
        report = json.loads(sunfleck(command, "render", *flags, *share, f"--output={folder}/#.checkpoint"))
        data = next(Path(folder).glob("*.checkpoint")).read_bytes()
        return Result(data, report["fingerprint"], report["warnings"])


def merge(command: str, flags: list[str], suffix: str, *parts: Result) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{index}.checkpoint") for index in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_bytes(part.data)
        picture = Path(folder, f"picture{suffix}")
        sunfleck(command, "merge", *map(str, paths), *flags, f"--output={picture}")
        warnings = [warning for part in parts for warning in part.warnings]
        return Result(picture.read_bytes(), parts[0].fingerprint, warnings)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_list(folder: Path) -> dict[str, set[str]]:
    """For each file's hash, the hashes of what gave that file."""
    if not os.access(folder, os.W_OK):
        sys.exit(f"cannot write to the folder {folder}")
    made: dict[str, set[str]] = {}
    text = (folder / LIST).read_text(errors="replace") if (folder / LIST).exists() else ""
    for inputs, picture in re.findall(rf"^{VERSION} (\w+) (\w+)$", text, re.MULTILINE):
        made.setdefault(picture, set()).add(inputs)
    return made


def made_from(paths: list[Path]) -> dict[Path, set[str]]:
    """For each picture that exists, the hashes of what gave it."""
    lists = {folder: read_list(folder) for folder in {path.parent for path in paths}}
    made = {}
    for path in paths:
        if path.exists() and (not path.is_file() or not path.stat().st_mode & 0o222):
            sys.exit(f"cannot write {path}: it is read-only, or not a file")
        if path.exists() and (data := path.read_bytes()):
            made[path] = lists[path.parent].get(digest(data), set())
            if not made[path]:
                sys.exit(f"{path} was not written by this script: remove it, or choose another name")
    return made


def pictures(output: str, frames: str | None) -> dict[Path, int | None]:
    if frames is None:
        return {Path(output): None}
    place, span = re.search(r"#+(?=[^#]*$)", output), re.fullmatch(r"(\d+)-(\d+)", frames)
    if not place or not span:
        sys.exit("--frames is FIRST-LAST, and needs ### in --output")
    head, tail, digits = output[: place.start()], output[place.end() :], len(place[0])
    return {Path(f"{head}{frame:0{digits}}{tail}"): frame for frame in range(int(span[1]), int(span[2]) + 1)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scheduler", help="its address, as `dask scheduler` prints it")
    parser.add_argument("-o", "--output", required=True)
    parser.add_argument("--frames", help="FIRST-LAST; without it, one still")
    parser.add_argument("--spp", type=int, default=64)
    parser.add_argument("--parts", type=int, default=1, help="ranges of samples to a picture")
    parser.add_argument("--exposure")
    parser.add_argument("--tone-mapping")
    parser.add_argument("--command", default="sunfleck", help="the command on the workers")
    parser.add_argument("flags", nargs="*", help="after --: the scene, and flags for `sunfleck render`")
    options = parser.parse_intermixed_args()
    if not 1 <= options.parts <= options.spp:
        parser.error("--parts must be from 1 to --spp")
    if Path(options.output).suffix.lower() not in (".png", ".jpg", ".jpeg", ".webp", ".exr"):
        parser.error("--output must end in .png, .jpg, .jpeg, .webp or .exr")
    edges = [options.spp * index // options.parts for index in range(options.parts + 1)]
    given = {"exposure": options.exposure, "tone-mapping": options.tone_mapping}
    display = [f"--{name}={value}" for name, value in given.items() if value is not None]
    if display and options.output.lower().endswith(".exr"):
        parser.error(f"{display[0]} has no effect on an EXR file, which holds raw radiance")
    frames = pictures(options.output, options.frames)
    made, heard = made_from(list(frames)), set()

    def inputs(result: Result) -> str:
        return digest(json.dumps([result.fingerprint, options.spp, options.flags, display]).encode())

    def warn(result: Result) -> None:
        for warning in result.warnings:
            if warning not in heard:
                heard.add(warning)
                print(f"warning: {warning}", file=sys.stderr, flush=True)

    with Client(options.scheduler) as client:
        job = (render_part, options.command, options.flags)
        # Only a worker sees the scene, and one sample tells whether it has changed.
        checks = {client.submit(*job, frames[path], range(1), pure=False): path for path in made}
        for check, result in as_completed(checks, with_results=True):
            path = checks.pop(check)
            warn(result)
            if inputs(result) in made[path]:
                del frames[path]
        jobs = {}
        for path, frame in frames.items():
            parts = [client.submit(*job, frame, range(*edge)) for edge in pairwise(edges)]
            jobs[client.submit(merge, options.command, display, path.suffix, *parts)] = path
        for done, result in as_completed(jobs, with_results=True):
            path = jobs.pop(done)
            warn(result)
            with path.with_name(LIST).open("a") as finished:
                finished.write(f"{VERSION} {inputs(result)} {digest(result.data)}\n")
            unfinished = path.with_name(f".{path.name}.part")
            unfinished.write_bytes(result.data)
            unfinished.replace(path)
            print(path, flush=True)


if __name__ == "__main__":
    main()
