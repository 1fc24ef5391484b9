"""What a tiny firmware runs if no other folder is frozen into it: a thermostat and a simulated room."""
import gc

from thermostat import Thermostat

thermostat = Thermostat(target=21.0, margin=0.5)
temperature = 18.0
for minute in range(12):
    heating = thermostat.update(temperature)
    print(f"minute {minute}: {temperature} C, heater {'on' if heating else 'off'}")
    temperature += 0.75 if heating else -0.5
print(f"{thermostat.switches} switches, {gc.mem_free()} bytes free")
