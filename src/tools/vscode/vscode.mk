# The extension for VS Code. Only these goals need Node.

.PHONY: vscode test-vscode

VSCODE := $(BUILD)/vscode
VSIX := $(BUILD)/mote-$(VERSION).vsix

vscode: $(VSIX)

$(VSCODE)/installed: src/tools/vscode/package.json src/tools/vscode/package-lock.json
	@mkdir -p $(@D) && cp $^ $(@D)
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error
	@touch $@

$(VSIX): $(VSCODE)/installed $(BUILD)/manual/mote.vocabulary src/mote.h \
		$(wildcard src/tools/vscode/*.js src/tools/vscode/extension/*)
	@rm -rf $@ $(VSCODE)/vsix && cp $(BUILD)/manual/mote.vocabulary $(VSCODE)/vocabulary.json
	node src/tools/vscode/assemble.js $(VERSION) $(VSCODE)
	cd $(VSCODE)/vsix && zip -qrXD '$(abspath $@)' .

test-vscode: $(VSIX) $(BUILD)/mote
	@MOTE='$(abspath $(BUILD)/mote)' NODE_PATH='$(abspath $(VSCODE))/node_modules' \
		node tests/vscode/run.js '$(abspath $(VSCODE))/vsix/extension'
