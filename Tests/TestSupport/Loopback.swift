import Glibc
import Support

/// TCP on 127.0.0.1, for talking to servers that a test has started.
package enum Loopback {
    package struct NoConnection: Error {}

    /// A port that nothing was using a moment ago.
    package static func freePort() throws -> UInt16 { UInt16(try Network.freePort()) }

    package static func connect(to port: UInt16) throws -> Descriptor {
        signal(SIGPIPE, SIG_IGN)
        let socket = Descriptor(
            owning: Glibc.socket(AF_INET, Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue), 0), name: "a socket")
        var address = sockaddr_in()
        address.sin_family = sa_family_t(AF_INET)
        address.sin_port = port.bigEndian
        address.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
        let code = withUnsafePointer(to: address) {
            $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
                Glibc.connect(socket.number, $0, socklen_t(MemoryLayout<sockaddr_in>.size))
            }
        }
        guard code == 0 else { throw NoConnection() }
        return socket
    }
}

package struct NeverHappened: Error {
    let line: Int
}

/// Asks again until something that another process is doing has happened, and returns what the last answer gave.
@discardableResult
package func eventually<Value>(line: Int = #line, _ observe: () throws -> Value?) throws -> Value {
    let deadline = Deadline(in: 60)
    while !deadline.hasPassed {
        if let value = try observe() { return value }
        usleep(30_000)
    }
    throw NeverHappened(line: line)
}

package func waitUntil(line: Int = #line, _ condition: () throws -> Bool) throws {
    try eventually(line: line) { try condition() ? true : nil }
}

/// The processes that one has started.
package func children(of process: pid_t) -> [pid_t] {
    let threads = (try? Path("/proc/\(process)/task").children()) ?? []
    return threads.flatMap {
        ((try? $0.appending("children").contents()) ?? "").split(separator: " ").compactMap { pid_t($0) }
    }
}

/// False also for one that has ended but has not been waited for.
package func isRunning(_ process: pid_t) -> Bool {
    (try? Path("/proc/\(process)/stat").contents()).map { !$0.contains(") Z ") } ?? false
}
