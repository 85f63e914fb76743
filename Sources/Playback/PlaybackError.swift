/// Why something stopped playing before its end.
package enum PlaybackError: Equatable, CustomStringConvertible, Sendable {
    /// No other address or attempt would do better.
    case noSoundDevice
    case playerExited
    /// With mpv's own words.
    case unplayable(String)

    /// Over its socket mpv gives no error code, only the fixed text for one.
    package init(fileError text: String) {
        self = text == "audio output initialization failed" ? .noSoundDevice : .unplayable(text)
    }

    package var description: String {
        switch self {
        case .noSoundDevice: "mpv found no sound device"
        case .playerExited: "mpv ended unexpectedly"
        case .unplayable(let text): text
        }
    }
}
