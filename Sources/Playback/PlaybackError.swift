/// Why something stopped playing before its end.
package enum PlaybackError: Equatable, CustomStringConvertible, Sendable {
    /// No other address or attempt would do better.
    case noSoundDevice
    case playerExited
    /// It was reached, but is in no format that mpv knows.
    case unknownFormat
    /// It was opened, but gave no sound.
    case nothingPlayed
    /// With mpv's own words.
    case unplayable(String)

    /// Over its socket mpv gives no error code, only the fixed text for one.
    /// - Parameter complaint: What its log says of the connection.
    package init(fileError text: String, complaint: String? = nil) {
        switch text {
        case "audio output initialization failed": self = .noSoundDevice
        case Self.unknownFormat.description: self = .unknownFormat
        case Self.nothingPlayed.description where complaint == nil: self = .nothingPlayed
        default: self = .unplayable(complaint ?? text)
        }
    }

    package var description: String {
        switch self {
        case .noSoundDevice: "mpv found no sound device"
        case .playerExited: "mpv ended unexpectedly"
        case .unknownFormat: "unrecognized file format"
        case .nothingPlayed: "no audio or video data played"
        case .unplayable(let text): text
        }
    }
}
