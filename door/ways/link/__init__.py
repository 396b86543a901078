"""Play between boards. A hub runs the game, and a member's door only passes its caller's bytes to and fro.

    both ends   protocol, invitation, tls_layer
    the hub     ports, way, hub, member_socket, carried_call, reports, certificate
    a member    membership, hub_connection, troubles, relay, shared_input, cache, late_report

A member's end uses threads and blocking calls, and imports little: it starts anew for every call.
`docs/link-protocol.md` describes what passes between them.
"""
