"""The compiler acts on `from __future__ import ...` without loading this; it only lists the features."""

all_feature_names = ("nested_scopes generators division absolute_import with_statement print_function "
                     "unicode_literals generator_stop annotations").split()
