import CSystemd
import Glibc
import Support

/// One object on the desktop's session bus, through sd-bus. Nothing here waits for the bus.
package final class SessionBus {
    package struct Call {
        package let interface: String
        package let member: String
        package let arguments: [BusValue]
    }

    package enum Answer {
        case values([BusValue])
        /// By the last word of its name in `org.freedesktop.DBus.Error`.
        case error(String)
    }

    /// So that a flood of calls cannot keep the thread from its other work.
    private static let mostAtOnce: Int = 100

    /// Readable when `serve` has work.
    package let socket: Descriptor
    package private(set) var isOpen: Bool = true
    private let bus: BusFunctions
    private let handle: OpaquePointer
    private let name: String
    private let path: String
    private var answer: (Call) -> Answer = { _ in .values([]) }
    private var hasBacklog: Bool = false

    /// Nil without a bus, or without the library. If the name is taken, it takes that of a further instance.
    package init?(name: String, path: String) {
        var bus: BusFunctions = BusFunctions()
        var opened: OpaquePointer?
        guard shelf_load_bus(&bus) == nil, bus.sd_bus_open_user(&opened) >= 0, let opened else { return nil }
        let number: Int32 = fcntl(bus.sd_bus_get_fd(opened), F_DUPFD_CLOEXEC, 0)
        guard number >= 0 else {
            _ = bus.sd_bus_close_unref(opened)
            return nil
        }
        socket = Descriptor(owning: number, name: "the session bus")
        self.bus = bus
        handle = opened
        self.name = name
        self.path = path
        let context: UnsafeMutableRawPointer = Unmanaged.passUnretained(self).toOpaque()
        let onCall: sd_bus_message_handler_t = { message, context, _ in
            context.map { Unmanaged<SessionBus>.fromOpaque($0).takeUnretainedValue() }?.reply(to: message)
            return 1
        }
        let onName: sd_bus_message_handler_t = { message, context, _ in
            context.map { Unmanaged<SessionBus>.fromOpaque($0).takeUnretainedValue() }?.noteName(message)
            return 1
        }
        _ = bus.sd_bus_add_object(opened, nil, path, onCall, context)
        _ = bus.sd_bus_request_name_async(opened, nil, name, 0, onName, context)
    }

    deinit { _ = bus.sd_bus_close_unref(handle) }

    /// Whether `serve` has work that the socket does not show.
    package var isBehind: Bool { hasBacklog || bus.sd_bus_get_events(handle) & POLLOUT != 0 }

    /// Answers the calls that have come.
    package func serve(_ answer: @escaping (Call) -> Answer) {
        self.answer = answer
        defer { self.answer = { _ in .values([]) } }
        for _ in 0..<Self.mostAtOnce {
            let result: Int32 = bus.sd_bus_process(handle, nil)
            isOpen = result >= 0
            hasBacklog = result > 0
            if !hasBacklog { return }
        }
    }

    package func signal(_ member: String, of interface: String, _ values: [BusValue]) {
        send(values) { bus.sd_bus_message_new_signal(handle, &$0, path, interface, member) }
    }

    private func noteName(_ reply: OpaquePointer?) {
        let isOwner: Bool = BusMessage(handle: reply, bus: bus).read() == [.integer(1)]
        if !isOwner { _ = bus.sd_bus_request_name_async(handle, nil, "\(name).instance\(getpid())", 0, nil, nil) }
    }

    private func reply(to message: OpaquePointer?) {
        let call: Call = Call(
            interface: bus.sd_bus_message_get_interface(message).map { String(cString: $0) } ?? "",
            member: bus.sd_bus_message_get_member(message).map { String(cString: $0) } ?? "",
            arguments: BusMessage(handle: message, bus: bus).read())
        switch answer(call) {
        case .values(let values):
            guard bus.sd_bus_message_get_expect_reply(message) > 0 else { return }
            send(values) { bus.sd_bus_message_new_method_return(message, &$0) }
        case .error(let name):
            "org.freedesktop.DBus.Error.\(name)".withCString { name in
                var error: sd_bus_error = sd_bus_error(name: name, message: name, _need_free: 0)
                _ = bus.sd_bus_reply_method_error(message, &error)
            }
        }
    }

    private func send(_ values: [BusValue], in create: (inout OpaquePointer?) -> Int32) {
        var message: OpaquePointer?
        guard create(&message) >= 0 else { return }
        defer { _ = bus.sd_bus_message_unref(message) }
        for value in values { BusMessage(handle: message, bus: bus).append(value) }
        _ = bus.sd_bus_send(handle, message, nil)
    }
}
