// The bytes of an engine's state, on their way out and in.
#ifndef PL_HOSTS_STREAM_HPP
#define PL_HOSTS_STREAM_HPP

#include <cstring>

#include "common/boundary.hpp"

namespace plumb {

// It counts what it has no room for.
class Writer {
public:
    Writer(void *buffer, size_t capacity, size_t start)
        : buffer_(static_cast<char *>(buffer)), capacity_(capacity), size_(start)
    {
    }

    void write(const void *data, size_t bytes)
    {
        if (bytes > 0 && size_ + bytes <= capacity_) {
            std::memcpy(buffer_ + size_, data, bytes);
        }
        size_ += bytes;
    }

    template <class Plain>
    void put(const Plain &value)
    {
        write(&value, sizeof value);
    }

    size_t size() const { return size_; }

private:
    char *buffer_;
    size_t capacity_, size_;
};

// Past its end it fails, and reads zeros.
class Reader {
public:
    Reader(const void *data, size_t size) : next_(static_cast<const char *>(data)), left_(size) {}

    void read(void *out_data, size_t bytes)
    {
        has_failed_ |= bytes > left_;
        if (has_failed_) {
            std::memset(out_data, 0, bytes);
        } else if (bytes > 0) {
            std::memcpy(out_data, next_, bytes);
            next_ += bytes;
            left_ -= bytes;
        }
    }

    template <class Plain>
    Plain take()
    {
        Plain value;
        read(&value, sizeof value);
        return value;
    }

    size_t left() const { return left_; }
    bool has_failed() const { return has_failed_; }

private:
    const char *next_;
    size_t left_;
    bool has_failed_ = false;
};

} // namespace plumb

#endif
