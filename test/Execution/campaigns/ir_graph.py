"""Basic blocks as text, with phis that get one entry for each edge."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Block:
    name: str
    phi_types: list[str] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    edges: list[str] = field(default_factory=list)
    incoming: dict[str, list[str]] = field(default_factory=dict)

    def phi(self, number: int) -> str:
        return f"%{self.name}.phi{number}"

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def define(self, instruction: str) -> str:
        """Adds an instruction and returns the name of its result."""
        name = f"%{self.name}.{len(self.lines)}"
        self.emit(f"{name} = {instruction}")
        return name

    def edge_to(self, target: "Block", values: list[str]) -> str:
        """Returns the label to branch to. Parallel edges must bring the same
        values, so the first edge's count."""
        target.edges.append(self.name)
        target.incoming.setdefault(self.name, values)
        return f"label %{target.name}"

    def jump(self, target: "Block", values: list[str]) -> None:
        self.emit(f"br {self.edge_to(target, values)}")

    def text(self) -> str:
        phis = [f"{self.phi(number)} = phi {kind} " + ", ".join(
                    f"[ {self.incoming[edge][number]}, %{edge} ]"
                    for edge in self.edges)
                for number, kind in enumerate(self.phi_types)]
        return "\n  ".join([f"{self.name}:", *phis, *self.lines])


@dataclass
class Graph:
    blocks: list[Block] = field(default_factory=list)

    def add(self, name: str, *phi_types: str) -> Block:
        self.blocks.append(Block(f"{name}{len(self.blocks)}", [*phi_types]))
        return self.blocks[-1]

    def text(self) -> str:
        return "\n".join(block.text() for block in self.blocks
                         if block.lines)
