# make compare FOLDER=scripts [BOARD=b]: on the desktop command, unless a board is named.

override FOLDER := $(value FOLDER)
export FOLDER
COMPARED_BOARD := $(if $(filter file,$(origin BOARD)),,$(BOARD))

.PHONY: compare
compare: $(if $(COMPARED_BOARD),firmware,host)
	@$(PYTHON) -m tools.compare $(COMPARED_BOARD:%=--board=%) -- "$${FOLDER:?name a folder: FOLDER=scripts}"
