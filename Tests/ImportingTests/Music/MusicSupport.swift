import Support
import TestSupport

extension ShelfProgram {
    /// The folder in which the tests keep audio.
    var music: String { scratch["music"].text }

    @discardableResult
    func write(_ name: String, _ track: TestTrack) throws -> Path {
        try scratch.write("music/" + name, bytes: name.hasSuffix(".wav") ? track.wav : track.mp3)
    }

    func move(_ name: String, to other: String) throws {
        try scratch["music/" + other].parent.createFolder()
        try scratch["music/" + name].move(to: scratch["music/" + other])
    }

    /// Added, updated and unchanged.
    @discardableResult
    func importMusic(_ flags: String...) throws -> [Int] { try json(["import", music] + flags).counts }

    func albums() throws -> [String] {
        try json("albums")["albums"].list.map {
            "\($0["artist"].string ?? ""): \($0["name"].string ?? ""), \($0["count"].int ?? 0)"
        }
    }
}
