#!/bin/sh
# What an editor's setup relies on in `mote lsp`, which every release must keep. Run it in an empty
# folder, with $MOTE set.
set -eu

# send MEMBERS: one message, which must be in ASCII.
send() {
    body="{\"jsonrpc\":\"2.0\",$1}"
    printf 'Content-Length: %d\r\n\r\n%s' ${#body} "$body"
}

# has PATTERN...: one of the server's messages, without its spaces, matches them all.
has() {
    cp messages left
    for pattern; do
        grep -e "$pattern" left >matched || {
            echo "mote lsp sent no message with $*:" >&2
            cat messages >&2
            exit 1
        }
        mv matched left
    done
}

uri='"untitled:a.ini"'
text='"[emitter]\nrate = 1\nsped = 2\n"'
{
    send '"id":1,"method":"initialize","params":{"capabilities":{}}'
    send '"method":"initialized","params":{}'
    send '"method":"textDocument/didOpen","params":{"textDocument":
        {"uri":'"$uri"',"languageId":"ini","version":1,"text":'"$text"'}}'
    send '"method":"mote/cursor","params":
        {"textDocument":{"uri":'"$uri"'},"position":{"line":1,"character":0}}'
    # An unknown notification is passed over in silence, so a bad one shows that this is known.
    send '"method":"mote/cursor","params":{"textDocument":{"uri":'"$uri"'}}'
    send '"id":2,"method":"shutdown"'
    send '"method":"exit"'
} >in

"$MOTE" lsp <in >out
tr -d ' \r\n' <out | awk '{ gsub(/Content-Length:[0-9]+/, "\n"); print }' >messages

has '"id":1[,}]' '"capabilities":{' '"textDocumentSync":' '"name":"mote"' \
    '"executeCommandProvider":{' '"commands":\[[^]]*"mote\.preview"'
has '"method":"textDocument/publishDiagnostics"' "\"uri\":$uri" '"severity":1' '"source":"mote"' \
    '"start":{"line":2,"character":0}' '"end":{"line":2,"character":4}'
has '"method":"window/logMessage"' 'mote/cursor'
[ "$(grep -c 'mote/cursor' messages)" -eq 1 ]
has '"id":2[,}]' '"result":null'
