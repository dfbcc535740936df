"""Trains a network of package match on what the command teach prints.

Usage: match.py arrows|ends WEIGHTS EPOCHS < LESSONS
"""

import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor, nn

from targets import Truth, points
from weights import TILE, save

WIDTH, ROUNDS, HEARD, BATCH = 32, 3, 16, 8
# Where a picture is unlike ours, several networks disagree, and their mean is less sure than any one.
NETWORKS = {"arrows": 1, "ends": 3}
# How many pixels a head or a tail that was found may be from the true one.
HEAD_REACH, TAIL_REACH = 12, 20


@dataclass
class Table:
    """Rows and columns are the first two indexes, or in a batch the second and third."""

    features: Tensor
    kinships: Tensor
    wanted: Tensor
    # exists is 0 for the padding of a batch, and counts for a pair whose answer is not known.
    exists: Tensor
    counts: Tensor


class Matcher(nn.Module):
    """The layers are in the order in which Table.Decide runs them."""

    def __init__(self, features: int) -> None:
        super().__init__()
        layers = [nn.Linear(features, 2 * WIDTH), nn.Linear(2 * WIDTH, WIDTH)]
        for _ in range(ROUNDS):
            layers += [nn.Linear(WIDTH, TILE), nn.Linear(3 * WIDTH + HEARD, WIDTH), nn.Linear(WIDTH, WIDTH)]
        self.layers = nn.ModuleList([*layers, nn.Linear(WIDTH, TILE)])

    def forward(self, t: Table) -> list[Tensor]:
        """Returns the scores before each round, and after the last."""
        layers = iter(self.layers)
        state = next(layers)(t.features).relu()
        state = next(layers)(state).relu()
        scores = []
        for _ in range(ROUNDS):
            scores.append(next(layers)(state)[..., 0])
            inner = next(layers)(news(t, state, scores[-1])).relu()
            state = state + next(layers)(inner)
        return [*scores, next(layers)(state)[..., 0]]


def log_shares(t: Table, scores: Tensor) -> Tensor:
    """The last column is for none."""
    return F.pad(scores - 1e4 * (1 - t.exists), (0, 1)).log_softmax(2)


def news(t: Table, state: Tensor, scores: Tensor) -> Tensor:
    real = state.relu() * t.exists[..., None]
    shares = log_shares(t, scores).exp()[..., :-1]
    by_others = (shares.sum(1, keepdim=True) - shares).clamp(min=0)
    numbers = [shares, scores.sigmoid(), by_others.clamp(max=1), by_others.log1p()]
    for kinship in t.kinships.unbind(3):
        numbers += [(kinship @ shares).log1p(), kinship.sum(2, keepdim=True).log1p().expand_as(shares)]
    heard = F.pad(torch.stack(numbers, 3), (0, HEARD - len(numbers)))
    by_row, by_column = (real.max(axis, keepdim=True).values.expand_as(state) for axis in (2, 1))
    return torch.cat([state, by_row, by_column, heard], 3)


def nearest(place: np.ndarray, among: np.ndarray, reach: float) -> int | None:
    apart = np.linalg.norm(among - place, axis=1)
    return int(apart.argmin()) if apart.min() <= reach else None


def true_arrows(truth: Truth, heads: np.ndarray, tails: np.ndarray) -> np.ndarray:
    """Marks the head and the tail that are nearest to those of each true arrow."""
    wanted = np.zeros((len(heads), len(tails)))
    for arrow in truth["Arrows"] or []:
        tail_at, head_at = points([arrow["Path"][0], arrow["Path"][-1]])
        head, tail = nearest(head_at, heads, HEAD_REACH), nearest(tail_at, tails, TAIL_REACH)
        if head is not None and tail is not None:
            wanted[head, tail] = 1
    return wanted


def true_labels(
    truth: Truth, ends: np.ndarray, is_head: list[bool], labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Marks each end's label, if that was found. An end of no true arrow does not count."""
    wanted, counts = np.zeros((2, len(ends), len(labels)))
    arrows = truth["Arrows"] or []
    for row, end in enumerate(ends if arrows else []):
        at = nearest(end, points([arrow["Path"][-is_head[row]] for arrow in arrows]), TAIL_REACH)
        if at is None:
            continue
        counts[row] = 1
        label = arrows[at]["To"] if is_head[row] else arrows[at]["From"]
        if label >= 0:
            box = (truth["Labels"] or [])[label]["Box"]
            low, high = points([box["Min"], box["Max"]])
            column = nearest((low + high) / 2, labels, float(np.linalg.norm(high - low)) / 2)
            if column is not None:
                wanted[row, column] = 1
    return wanted, counts


def read_table(stage: str, line: str) -> Table:
    lesson = json.loads(line)
    truth = json.loads(Path(lesson["Picture"]).with_suffix(".json").read_text())
    rows, columns = lesson["Rows"], lesson["Columns"]
    features = torch.tensor(lesson["Features"]).float().reshape(rows, columns, -1)
    if stage == "arrows":
        heads, tails = (points([peak["At"] for peak in lesson[key]]) for key in ("Heads", "Tails"))
        wanted, counts = true_arrows(truth, heads, tails), features[..., 0].numpy()  # that says there is a path
    else:
        labels = np.array([points([box["Min"], box["Max"]]).mean(0) for box in lesson["Labels"]])
        ends = lesson["Ends"]
        wanted, counts = true_labels(truth, points([e["At"] for e in ends]), [e["IsHead"] for e in ends], labels)
    kinships = torch.tensor(lesson["Kinships"]).float().reshape(-1, rows, rows).permute(1, 2, 0)
    exists = torch.ones(rows, columns)
    return Table(features, kinships, torch.tensor(wanted).float(), exists, torch.tensor(counts).float())


def stacked(tables: list[Table]) -> Table:
    def stack(tensors: list[Tensor]) -> Tensor:
        rows, columns = (max(t.shape[axis] for t in tensors) for axis in (0, 1))
        pads = [(0, 0) * (t.dim() - 2) + (0, columns - t.shape[1], 0, rows - t.shape[0]) for t in tensors]
        return torch.stack([F.pad(t, pad) for t, pad in zip(tensors, pads)])

    return Table(*(stack([getattr(t, field) for t in tables]) for field in Table.__annotations__))


def loss_of(stage: str, t: Table, scores: Tensor) -> Tensor:
    """A head may have several tails, and an end has at most one label."""
    if stage == "arrows":
        return F.binary_cross_entropy_with_logits(scores, t.wanted, t.counts, reduction="sum")
    wanted = torch.cat([t.wanted, 1 - t.wanted.sum(2, keepdim=True)], 2)
    return -(log_shares(t, scores) * wanted * t.counts[..., :1]).sum()


def batches(tables: list[Table]) -> list[Table]:
    """Tables of like size go together, so that little is padding."""
    tables = sorted(tables, key=lambda t: t.exists.shape[0] * random.uniform(0.9, 1.1))
    groups = [stacked(tables[i : i + BATCH]) for i in range(0, len(tables), BATCH)]
    return random.sample(groups, len(groups))


def train(stage: str, tables: list[Table], epochs: int) -> Matcher:
    held, taught = batches(tables[::20]), [t for i, t in enumerate(tables) if i % 20]
    network = Matcher(tables[0].features.shape[2])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    steps = epochs * len(batches(taught))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, total_steps=steps, pct_start=0.1)
    for epoch in range(epochs):
        for t in batches(taught):
            losses = [loss_of(stage, t, scores) for scores in network(t)]
            optimiser.zero_grad()
            (losses[-1] + 0.2 * sum(losses[:-1])).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 100)
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            loss = sum(float(loss_of(stage, t, network(t)[-1])) for t in held)
        pairs = sum(float(t.wanted.sum()) for t in held)
        print(f"epoch {epoch + 1}: {loss / pairs:.3f} for each true pair held out", flush=True)
    return network


def main() -> None:
    random.seed(1)
    torch.manual_seed(1)
    torch.set_flush_denormal(True)
    stage, epochs = sys.argv[1], int(sys.argv[3])
    tables = [read_table(stage, line) for line in sys.stdin]
    networks = [train(stage, tables, epochs) for _ in range(NETWORKS[stage])]
    save(Path(sys.argv[2]), [layer for network in networks for layer in network.layers])


if __name__ == "__main__":
    main()
