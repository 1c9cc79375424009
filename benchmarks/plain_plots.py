"""The baseline for the window: four plain pyqtgraph bar plots."""

import numpy as np
import pyqtgraph as pg


class PlainPlots(pg.GraphicsLayoutWidget):
    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size=size)
        self._rng = np.random.default_rng(0)
        self._bars = [pg.BarGraphItem(x=np.arange(20), height=1, width=0.8) for _ in range(4)]
        for index, item in enumerate(self._bars):
            self.addPlot(*divmod(index, 2)).addItem(item)

    def shuffle(self) -> None:
        for item in self._bars:
            item.setOpts(height=self._rng.random(20))
