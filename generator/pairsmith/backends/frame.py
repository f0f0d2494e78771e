"""Where an assembly routine keeps its temporaries."""

from dataclasses import dataclass

from pairsmith.ir.lower import Lowered, Pool, Temporary

PAGE_BYTES = 4096


@dataclass(frozen=True)
class Frame:
    starts: dict[Pool, int]
    end: int

    @classmethod
    def of(cls, lowered: Lowered, start: int) -> "Frame":
        starts = {}
        for pool, count in lowered.pools.items():
            starts[pool] = start
            start += 8 * pool.width * count
        return cls(starts, start)

    def offset(self, temporary: Temporary) -> int:
        return self.starts[temporary.pool] + 8 * temporary.pool.width * temporary.slot
