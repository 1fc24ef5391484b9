# needs: host
import sys

sys.path.insert(0, "modules")
print(__import__("shop.tools.saw").__name__, __import__("shop.tools.saw", fromlist=["x"]).__name__)
for source in ("import shop.tools.saw as s; print(s.__name__, s.__package__, s.price, s.sibling)",
               "import shop; print(shop.__package__, shop.tools.saw.__file__[-12:])",
               "from shop import *; print(prices.SAW, late.__name__)",
               "from shop.tools import absent", "import shop.absent", "import shop.prices.deeper",
               "import shop.escapes", "__import__('x' * 256)", "sys.modules['no'] = None; import no",
               "import bare.leaf; print(bare.leaf.__name__, hasattr(bare, '__path__'))",
               "import shop.hen; print(shop.hen.egg.hen is shop.hen)", "import eager_a",
               "import fails", "import fails", "import replaced; print(replaced)",
               "import annotated; print(annotated.__annotations__, shop.__annotations__)"):
    try:
        exec(source)
    except Exception as error:
        print(type(error).__name__, str(error).partition(" (")[0][:80], str(getattr(error, "name", 0))[:30])
print(sorted(name for name in sys.modules if name.startswith(("shop", "fails", "eager"))))
