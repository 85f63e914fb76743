import Glibc

/// A child together with all that it has started, such as `sh` and the pager under it.
struct ProcessTree {
    private let members: [pid_t]

    init(from root: pid_t) {
        var children: [pid_t: [pid_t]] = [:]
        for id in ((try? Path("/proc").children()) ?? []).compactMap({ pid_t($0.name) }) {
            if let parent = Self.parent(ofRunning: id) { children[parent, default: []].append(id) }
        }
        var found: [pid_t] = []
        var waiting: [pid_t] = [root]
        while let id = waiting.popLast() {
            found.append(id)
            waiting += children.removeValue(forKey: id) ?? []
        }
        members = found
    }

    /// Asks first, so that each can put the terminal back or save its text.
    func end(grace: Double) {
        for id in members {
            kill(id, SIGTERM)
            kill(id, SIGCONT)
        }
        let deadline = Deadline(in: grace)
        var running: [pid_t] = members
        while !running.isEmpty && !deadline.hasPassed {
            usleep(2000)
            running.removeAll { Self.parent(ofRunning: $0) == nil }
        }
        for id in running { kill(id, SIGKILL) }
    }

    /// Nil for a process that has ended.
    private static func parent(ofRunning id: pid_t) -> pid_t? {
        // The program's name comes first, in brackets, and may itself hold brackets and spaces.
        guard let line = try? Path("/proc/\(id)/stat").readStart(count: 512),
            let nameEnd = line.lastIndex(of: UInt8(ascii: ")"))
        else { return nil }
        let fields = String(decoding: line[nameEnd...].dropFirst(), as: UTF8.self).split(separator: " ")
        return fields.first == "Z" ? nil : fields.dropFirst().first.flatMap { pid_t($0) }
    }
}
