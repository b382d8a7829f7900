// Qt is not built with ThreadSanitizer, which therefore can't see that a pool or a queued call hands data
// from one thread to another. The linker sends our ways of doing so through these functions, which say
// it.

#include <QObject>
#include <QRunnable>
#include <QThreadPool>

#include <functional>
#include <utility>

using QtPrivate::QSlotObjectBase;

// What a thread did before it released an address is ordered before what follows the next acquire of it.
void release(void*) asm("__tsan_release");
void acquire(void*) asm("__tsan_acquire");

bool qtWaitForDone(QThreadPool*, int) asm("__real__ZN11QThreadPool11waitForDoneEi");
bool qtInvoke(QObject*, QSlotObjectBase*, Qt::ConnectionType, void*) asm(
    "__real__"
    "ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");

void start(QThreadPool*, std::function<void()>, int) asm("__wrap__ZN11QThreadPool5startESt8functionIFvvEEi");
bool tryStart(QThreadPool*, std::function<void()>) asm("__wrap__ZN11QThreadPool8tryStartESt8functionIFvvEE");
bool waitForDone(QThreadPool*, int) asm("__wrap__ZN11QThreadPool11waitForDoneEi");
bool invoke(QObject*, QSlotObjectBase*, Qt::ConnectionType, void*) asm(
    "__wrap__"
    "ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv");

namespace {

class HandedWork : public QRunnable {
public:
    HandedWork(QThreadPool* pool, std::function<void()> work) : pool_(pool), work_(std::move(work)) {}

    void run() override {
        acquire(this);
        if (pool_->maxThreadCount() == 1) {
            acquire(pool_); // It follows the pool's earlier work, even if the thread is a new one.
        }
        std::exchange(work_, nullptr)();
        release(pool_);
    }

private:
    QThreadPool* pool_;
    std::function<void()> work_;
};

class HandedCall : public QSlotObjectBase {
public:
    explicit HandedCall(QSlotObjectBase* call) : QSlotObjectBase(&perform), call_(call) {}

private:
    static void perform(int operation, QSlotObjectBase* base, QObject* receiver, void** arguments,
                        bool* /*same*/) {
        acquire(base);
        auto* self = static_cast<HandedCall*>(base);
        if (operation == Call) {
            self->call_->call(receiver, arguments);
            release(base); // Either thread may be the one that destroys it.
        } else if (operation == Destroy) {
            self->call_->destroyIfLastRef();
            delete self;
        }
    }

    QSlotObjectBase* call_;
};

} // namespace

void start(QThreadPool* pool, std::function<void()> work, int priority) {
    auto* handed = new HandedWork(pool, std::move(work));
    release(handed);
    pool->start(handed, priority);
}

bool tryStart(QThreadPool* pool, std::function<void()> work) {
    auto* handed = new HandedWork(pool, std::move(work));
    release(handed);
    const bool started = pool->tryStart(handed);
    if (!started) {
        delete handed;
    }
    return started;
}

bool waitForDone(QThreadPool* pool, int milliseconds) {
    const bool done = qtWaitForDone(pool, milliseconds);
    acquire(pool);
    return done;
}

bool invoke(QObject* receiver, QSlotObjectBase* call, Qt::ConnectionType type, void* result) {
    auto* handed = new HandedCall(call);
    release(handed);
    return qtInvoke(receiver, handed, type, result);
}
