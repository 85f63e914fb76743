import Playback
import Support

/// The names and values of MPRIS 2, by which a desktop knows a media player.
enum MPRIS {
    static let root: String = "org.mpris.MediaPlayer2"
    static let player: String = root + ".Player"
    static let properties: String = "org.freedesktop.DBus.Properties"
    static let introspectable: String = "org.freedesktop.DBus.Introspectable"
    static let path: String = "/org/mpris/MediaPlayer2"
    static let loops: [RepeatMode: String] = [.off: "None", .one: "Track", .all: "Playlist"]
    static let writable: [String] = ["Volume", "LoopStatus", "Shuffle", "Rate"]

    static let rootProperties: [String: BusValue] = [
        "Identity": .text("Shelf"), "CanQuit": .bool(false), "CanRaise": .bool(false), "HasTrackList": .bool(false),
        "SupportedUriSchemes": .texts([]), "SupportedMimeTypes": .texts([]),
    ]

    static func time(_ seconds: Double) -> BusValue { .integer(Int64(seconds.clamped(to: 0...1e9) * 1e6)) }

    /// All but `Position`, whose changes are not announced.
    static func playerProperties(of now: NowPlaying, track: BusValue, isInRoom: Bool) -> [String: BusValue] {
        let hasTrack: Bool = now.state != .stopped
        return [
            "PlaybackStatus": .text(!hasTrack ? "Stopped" : now.state == .paused ? "Paused" : "Playing"),
            "Metadata": .dictionary(hasTrack ? metadata(of: now, track: track) : [:]),
            "Volume": .number(Double(now.volume) / 100), "LoopStatus": .text(loops[now.queue.repeatMode] ?? ""),
            "Shuffle": .bool(now.queue.isShuffled), "Rate": .number(1), "MinimumRate": .number(1),
            "MaximumRate": .number(1), "CanControl": .bool(true), "CanPlay": .bool(hasTrack),
            "CanPause": .bool(hasTrack),
            "CanGoNext": .bool(!isInRoom && now.queue.position != nil), "CanGoPrevious": .bool(now.queue.isOn),
            "CanSeek": .bool(hasTrack && !isInRoom && now.station == nil),
        ]
    }

    static func introspection(playerProperties: [String: BusValue]) -> String {
        func members(_ kind: String, _ signatures: KeyValuePairs<String, [String]>) -> [String] {
            signatures.map { name, types in
                let arguments: [String] = types.map {
                    $0.first == ">" ? #"<arg type="\#($0.dropFirst())" direction="out"/>"# : #"<arg type="\#($0)"/>"#
                }
                return #"<\#(kind) name="\#(name)">\#(arguments.joined())</\#(kind)>"#
            }
        }
        func listed(_ values: [String: BusValue]) -> [String] {
            values.sorted { $0.key < $1.key }.map { name, value in
                let access: String = writable.contains(name) ? "readwrite" : "read"
                return #"<property name="\#(name)" type="\#(value.signature)" access="\#(access)"/>"#
            }
        }
        let controls: KeyValuePairs<String, [String]> = [
            "Play": [], "Pause": [], "PlayPause": [], "Stop": [], "Next": [], "Previous": [], "Seek": ["x"],
            "SetPosition": ["o", "x"],
        ]
        let access: [String] = members(
            "method", ["Get": ["s", "s", ">v"], "GetAll": ["s", ">a{sv}"], "Set": ["s", "s", "v"]])
        let interfaces: KeyValuePairs<String, [String]> = [
            root: members("method", ["Raise": [], "Quit": []]) + listed(rootProperties),
            player: members("method", controls) + members("signal", ["Seeked": ["x"]]) + listed(playerProperties),
            properties: access + members("signal", ["PropertiesChanged": ["s", "a{sv}", "as"]]),
            introspectable: members("method", ["Introspect": [">s"]]),
        ]
        return "<node>" + interfaces.map { #"<interface name="\#($0)">\#($1.joined())</interface>"# }.joined()
            + "</node>"
    }

    /// A station stands in the place of the album, or of the title while it names no song.
    private static func metadata(of now: NowPlaying, track: BusValue) -> [String: BusValue] {
        let isPreview: Bool = now.source?.kind == .preview
        var metadata: [String: BusValue] = ["mpris:trackid": track]
        metadata["xesam:title"] = .text(now.song.map { $0.title + (isPreview ? " (preview)" : "") } ?? now.line)
        metadata["xesam:artist"] = now.song.flatMap { $0.artist.isEmpty ? nil : .texts([$0.artist]) }
        metadata["xesam:album"] = now.song.flatMap { now.station ?? $0.album }.map(BusValue.text)
        metadata["mpris:length"] = isPreview || now.station != nil ? nil : now.song?.duration.map(time)
        return metadata
    }
}
