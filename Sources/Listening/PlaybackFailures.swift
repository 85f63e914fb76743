import Playback
import Services
import Support
import TextTools

extension PlayableSource {
    /// How to say that it is given up.
    /// - Parameter proxy: The one that the last try went through.
    func failure(_ error: PlaybackError?, isLive: Bool, hasSounded: Bool, proxy: NetworkEnvironment.Proxy?) -> Failure {
        let action: String = "play \(label.quoted)"
        let detail: String = error.map { " (\($0))" } ?? ""
        if error == .noSoundDevice {
            return Failure(
                .program, action, because: PlaybackError.noSoundDevice.description,
                remedy: "Check that sound works, or choose a device with `config mpv-options`.")
        }
        if kind == .file && error == .playerExited {
            return Failure(.program, action, because: PlaybackError.playerExited.description, remedy: "Try again.")
        }
        if kind == .file || kind == .roomTrack {
            return Failure(
                .invalid, action, because: "mpv could not play it\(detail)",
                remedy: "Check that it is there, and that it is audio.")
        }
        let route: String = proxy.map { " through the proxy in \($0.variable)" } ?? ""
        let what: String =
            isLive && hasSounded
            ? "its stream dropped and has not come back"
            : "\(isLive ? "its stream" : "it") could not be reached or played"
        let remedy: String
        if error?.description.contains("certificate") == true {
            remedy =
                "Check this computer's date. SSL_CERT_FILE names certificates of your own, and "
                + "`config mpv-options --tls-verify=no` plays without checking any."
        } else if let proxy {
            remedy = "Check \(proxy.variable) and the address. A host in no_proxy is reached directly."
        } else if kind == .station {
            remedy =
                "Check your connection. If the station has moved, `radio refresh` or `edit` gives it a new address."
        } else {
            remedy = "Check your connection, and that the address is that of audio."
        }
        return Failure(isLive ? .network : .invalid, action, because: what + route + detail, remedy: remedy)
    }
}
