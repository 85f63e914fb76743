import Rooms

func fuzzRoomMessages(_ bytes: [UInt8]) {
    if let state = RoomState(payload: bytes) {
        for text in [state.name, state.host, state.track?.source.name ?? ""] { requirePrintable(text) }
        _ = RoomState(payload: state.payload)
    }
    if let presence = Presence(payload: bytes) { _ = Presence(payload: presence.payload) }
    if let address = BrokerAddress(String(decoding: bytes, as: UTF8.self)) {
        requirePrintable(address.room ?? "")
        _ = BrokerAddress(address.text)
    }
}
