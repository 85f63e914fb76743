import Support
import TextTools

package enum RepeatMode: String, CaseIterable, Sendable { case off, one, all }

/// Which of a file's ReplayGain tags sets its loudness, by mpv's names.
package enum ReplayGain: String, Sendable {
    case off = "no"
    case track, album
}

/// The queue without its entries.
package struct QueueStatus: Equatable, Sendable {
    package var count: Int = 0
    /// Of the song that plays, or that `resume` goes on with, from 0. Nil once the queue has ended or was stopped.
    package var position: Int?
    /// Whether the sound is the queue's.
    package var isOn: Bool = false
    package var isShuffled: Bool = false
    package var repeatMode: RepeatMode = .off

    /// `3 of 11`
    package var place: String? { position.map { "\(($0 + 1).grouped) of \(count.grouped)" } }

    var json: JSON {
        [
            "count": JSON(count), "position": JSON(position), "on": JSON(isOn), "shuffled": JSON(isShuffled),
            "repeat": JSON(repeatMode.rawValue),
        ]
    }
}

extension QueueStatus {
    init(json: JSON) {
        let count: Int = max(0, json["count"].int ?? 0)
        self.init(
            count: count, position: json["position"].int.flatMap { (0..<count).contains($0) ? $0 : nil },
            isOn: json["on"].bool == true, isShuffled: json["shuffled"].bool == true,
            repeatMode: json["repeat"].string.flatMap(RepeatMode.init) ?? .off)
    }
}
