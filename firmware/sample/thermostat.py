"""On-off control with hysteresis."""


class Thermostat:
    def __init__(self, target: float, margin: float) -> None:
        self.low = target - margin
        self.high = target + margin
        self.heating = False
        self.switches = 0

    def update(self, temperature: float) -> bool:
        """Take a reading, and say whether the heater should be on."""
        heating = temperature < (self.high if self.heating else self.low)
        self.switches += heating != self.heating
        self.heating = heating
        return heating
